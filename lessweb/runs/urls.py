from django.urls import path

from lessweb.runs import views

urlpatterns = [
    path("sample/", views.sample, name="sample"),
    path("datasets/<int:pk>/", views.runs, name="dataset"),
    path("datasets/<int:pk>/run/<slug:system>/", views.new_run, name="new-run"),
    path("runs/<int:pk>/", views.run_page, name="run"),
    path("runs/<int:pk>/progress/", views.progress, name="run-progress"),
    path("runs/<int:pk>/why/<int:position>/", views.why, name="run-why"),
    path("runs/<int:pk>/cancel/", views.cancel, name="cancel-run"),
    path("runs/<int:pk>/retry/", views.retry, name="retry-run"),
    path("runs/<int:pk>/delete/", views.delete, name="delete-run"),
    path("runs/<int:pk>/export.<layout:layout>", views.export, name="export-run"),
    path("runs/<int:pk>/rankings.txt", views.export_rankings, name="export-rankings"),
]
