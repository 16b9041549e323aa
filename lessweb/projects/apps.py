from django.apps import AppConfig


class ProjectsConfig(AppConfig):
    name = "lessweb.projects"

    def ready(self) -> None:
        from lessweb.jobs.heartbeat import housekeeping
        from lessweb.projects.trash import schedule_purge

        housekeeping.connect(schedule_purge)
