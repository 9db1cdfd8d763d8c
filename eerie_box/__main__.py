from eerie_box.cli import main

main(prog_name="eerie-box")
