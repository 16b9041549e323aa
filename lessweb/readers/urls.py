from django.urls import path

from lessweb.readers.views import calibration, lists, profiles

urlpatterns = [
    path("projects/<int:pk>/readers/", profiles.readers, name="readers"),
    path("readers/<int:pk>/", profiles.reader_page, name="reader"),
    path("readers/<int:pk>/progress/", profiles.progress, name="reader-progress"),
    path("readers/<int:pk>/fit/", profiles.refit, name="refit-reader"),
    path("readers/<int:pk>/round/", profiles.another_round, name="another-round"),
    path("readers/<int:pk>/link/", profiles.new_link, name="new-calibration-link"),
    path("readers/<int:pk>/delete/", profiles.delete, name="delete-reader"),
    path("readers/<int:pk>/v<int:number>.json", profiles.export, name="export-profile"),
    path("calibrate/<slug:token>/", calibration.calibrate, name="calibrate"),
    path("readers/lists/<int:pk>/easy/", lists.easy_words, name="easy-words"),
    path("readers/lists/<int:pk>/corpus/", lists.corpus, name="corpus"),
    path("readers/lists/<int:pk>/glossary/", lists.glossary, name="glossary"),
    path("readers/lists/<int:pk>/glossary.csv", lists.export_glossary, name="export-glossary"),
    path("readers/terms/<int:pk>/delete/", lists.delete_term, name="delete-term"),
]
