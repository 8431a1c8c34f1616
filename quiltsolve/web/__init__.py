"""The web page. `server` runs `app`, each game has its routes, and the scripts in `static/` draw them."""
