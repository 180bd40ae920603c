from django.urls import path

from games.views import _lessons

urlpatterns = [
    path("learn/", _lessons.contents, name="lessons"),
    path("learn/<lesson>/", _lessons.lesson, name="lesson"),
    path("learn/<lesson>/<moves>/", _lessons.lesson, name="lesson"),
]
