from tests.webui.camera_page import computer, opened

__all__ = ["computer", "opened"]
