"""Classes and clubs."""

from flagfall.club.groups.common import Group, GroupKind, Pupil
from flagfall.club.groups.service import Groups

__all__ = ["Group", "GroupKind", "Groups", "Pupil"]
