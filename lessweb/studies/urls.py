from django.urls import path

from lessweb.studies.views import guests, manage, personal, results, review, work

urlpatterns = [
    path("projects/<int:pk>/studies/", manage.studies, name="studies"),
    path("projects/<int:pk>/studies/new/", manage.new, name="new-study"),
    path("studies/<int:pk>/settings/", manage.settings, name="study-settings"),
    path("studies/<int:pk>/switch/", manage.switch, name="study-switch"),
    path("studies/units/<int:pk>/known/", manage.known, name="study-known"),
    path("join/<slug:token>/", guests.join, name="study-guest"),
    path("studies/<int:pk>/work/", work.work, name="study-work"),
    path("studies/<int:pk>/work/<int:number>/", work.earlier, name="study-earlier"),
    path("studies/assignments/<int:pk>/", work.item, name="study-item"),
    path("my-data/", personal.my_studies, name="my-studies"),
    path("my-data/<int:pk>/", personal.my_data, name="my-data"),
    path("my-data/<int:pk>/download/", personal.download, name="download-my-data"),
    path("my-data/<int:pk>/withdraw/", personal.withdraw, name="withdraw"),
    path("studies/<int:pk>/", results.overview, name="study"),
    path("studies/<int:pk>/items/", results.items, name="study-items"),
    path("studies/<int:pk>/results/", results.results, name="study-results"),
    path("studies/<int:pk>/gold/", results.gold_page, name="study-gold"),
    path(
        "studies/<int:pk>/judgments.<layout:layout>",
        results.export_judgments,
        name="export-judgments",
    ),
    path("studies/<int:pk>/people.csv", results.export_people, name="export-participants"),
    path("golds/<int:pk>/export/<slug:layout>/", results.export_gold, name="export-gold"),
    path("studies/people/<int:pk>/", results.person, name="study-person"),
    path("studies/people/<int:pk>/download/", results.person_data, name="study-person-data"),
    path("studies/people/<int:pk>/change/", results.change_person, name="change-participant"),
    path("studies/<int:pk>/review/", review.queue, name="study-queue"),
    path("studies/units/<int:pk>/", review.review, name="study-review"),
]
