"""Routes the choice of language, and scripts' words."""

from django.urls import path

from languages import views

urlpatterns = [
    path("language/", views.choose, name="choose_language"),
    path("language/<code>.js", views.words, name="words"),
]
