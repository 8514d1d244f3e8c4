"""The club's site: plain pages, for a disk or any web host."""

from boerenstats.share.site.folder import site, site_zip

__all__ = ["site", "site_zip"]
