from django.urls import path

from lessweb.projects import views

urlpatterns = [
    path("", views.home, name="home"),
    path("projects/<int:pk>/", views.project, name="project"),
]
