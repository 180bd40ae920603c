from django.urls import path

from games.lessons import views

urlpatterns = [
    path("learn/", views.contents, name="lessons"),
    path("learn/<lesson>/", views.lesson, name="lesson"),
    path("learn/<lesson>/<moves>/", views.lesson, name="lesson"),
]
