// Every panel, in the order in which they take their places. Only panels.c includes this, and does so twice.

PANEL(yomp_help_panel)
PANEL(yomp_menu_panel)
PANEL(yomp_tuning_panel)
PANEL(yomp_turntable_panel)
PANEL(yomp_graphs_panel)
PANEL(yomp_debug_panel)
PANEL(yomp_network_panel)
PANEL(yomp_timeline_panel)
PANEL(yomp_ghosts_panel)
