from django.urls import path

from lessweb.datasets import views

urlpatterns = [
    path("projects/<int:pk>/datasets/", views.datasets, name="datasets"),
    path("projects/<int:pk>/datasets/public/<slug:key>/", views.add_public, name="add-public"),
    path("uploads/<int:pk>/", views.upload, name="upload"),
    path("datasets/<int:pk>/instances/", views.instances, name="instances"),
    path("datasets/<int:pk>/export.<layout:layout>", views.export, name="export-dataset"),
    path("datasets/<int:pk>/semeval/<slug:part>/", views.export_semeval, name="export-semeval"),
]
