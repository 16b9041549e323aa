from django.urls import path

from lessweb.editor.views import documents, editing, vocabulary

urlpatterns = [
    path("projects/<int:pk>/documents/", documents.listing, name="documents"),
    path("documents/<int:pk>/", editing.document_page, name="document"),
    path("documents/<int:pk>/act/", editing.act, name="document-act"),
    path("documents/<int:pk>/marking/", editing.marking, name="document-marking"),
    path("documents/<int:pk>/status/", editing.status, name="document-status"),
    path("documents/<int:pk>/mark/", documents.mark_again, name="mark-document"),
    path("documents/<int:pk>/export/<slug:what>/", documents.export, name="export-document"),
    path("documents/<int:pk>/dataset/", documents.to_dataset, name="document-dataset"),
    path("documents/<int:pk>/delete/", documents.delete, name="delete-document"),
    path("documents/<int:pk>/report/<slug:word>/", vocabulary.report, name="report-entry"),
    path("documents/protected/<int:pk>/", vocabulary.protected, name="protected-terms"),
    path("documents/terms/<int:pk>/delete/", vocabulary.unprotect, name="unprotect"),
    path("documents/corrections/<int:pk>/", vocabulary.corrections, name="corrections"),
    path(
        "documents/corrections/<int:pk>.csv",
        vocabulary.export_corrections,
        name="export-corrections",
    ),
    path(
        "documents/reports/<int:pk>/delete/", vocabulary.delete_correction, name="delete-correction"
    ),
]
