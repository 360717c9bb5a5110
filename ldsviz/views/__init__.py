"""All that is drawn. `state` says what is on show, and `geometry` and `scene` where it goes. `account`, with `source`
and `changes`, is all that there is to say of one kernel. `terminal` paints that as text, `panels` as HTML and `figures`
with matplotlib. `explorer` and `page` put panels together, and `pictures` a notebook's displays."""
