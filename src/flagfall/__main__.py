from flagfall.cli import main

main()
