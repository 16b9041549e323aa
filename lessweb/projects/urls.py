from django.urls import path

from lessweb.projects import member_views, settings_views, views

urlpatterns = [
    path("", views.home, name="home"),
    path("projects/<int:pk>/", views.project, name="project"),
    path("projects/<int:pk>/people/", member_views.people, name="members"),
    path("members/<int:pk>/", member_views.change, name="change-member"),
    path("members/<int:pk>/reset-link/", member_views.reset_link, name="reset-link"),
    path("invites/<int:pk>/revoke/", member_views.revoke, name="revoke-invite"),
    path("invitation/<slug:token>/", member_views.invite, name="invite"),
    path("projects/<int:pk>/settings/", settings_views.settings, name="project-settings"),
    path("projects/<int:pk>/delete/", settings_views.delete_project, name="delete-project"),
    path("projects/<int:pk>/restore/", settings_views.restore_project, name="restore-project"),
    path("datasets/<int:pk>/delete/", settings_views.delete_dataset, name="delete-dataset"),
    path(
        "projects/<int:pk>/restore/<int:dataset>/",
        settings_views.restore_dataset,
        name="restore-dataset",
    ),
]
