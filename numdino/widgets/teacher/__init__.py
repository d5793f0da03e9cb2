"""The `teacher` page."""

from numdino.widgets.teacher.corner import TeacherCorner

__all__ = ["TeacherCorner"]
