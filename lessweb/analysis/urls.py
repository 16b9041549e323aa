from django.urls import path

from lessweb.analysis.views import common, errors, leaderboard, report, side_by_side

urlpatterns = [
    path("datasets/<int:pk>/leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("datasets/<int:pk>/side-by-side/", side_by_side.side_by_side, name="side-by-side"),
    path("datasets/<int:pk>/report/", report.report, name="report"),
    path(
        "datasets/<int:pk>/report/<slug:name>.<slug:extension>", report.download, name="report-file"
    ),
    path("datasets/<int:pk>/analysis/retry/", common.retry, name="retry-analysis"),
    path("runs/<int:pk>/ablate/", leaderboard.ablate, name="ablate-run"),
    path("runs/<int:pk>/variant/", leaderboard.variant, name="run-variant"),
    path("runs/<int:pk>/errors/", errors.overview, name="run-errors"),
    path("runs/<int:pk>/errors/instances/", errors.cases, name="run-cases"),
    path("runs/<int:pk>/errors/instances/<int:position>/", errors.review, name="run-review"),
    path("runs/<int:pk>/errors/study/", errors.send_to_study, name="run-study"),
]
