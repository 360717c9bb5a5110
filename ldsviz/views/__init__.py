"""All that is drawn. `state` says what is on show, and `geometry` and `scene` where it goes. `figures` paints that with
matplotlib, and `panels` as HTML. `pictures` puts a notebook's displays together, and `review` the pages."""
