from fiefdom.cli import main

main()
