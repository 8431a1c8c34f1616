"""The web page. `server` runs behind `guard`, each game has its answers, and `static/` draws them."""
