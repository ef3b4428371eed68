from compat.cli import main

main(prog_name="compat")
