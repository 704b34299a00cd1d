std = "luajit"
max_line_length = 110
exclude_files = { "bin/" }
