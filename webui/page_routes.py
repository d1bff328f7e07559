"""The pages that show the game."""

from flask import Blueprint, render_template


def page_routes() -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    def page() -> str:
        return render_template("index.html")

    return routes
