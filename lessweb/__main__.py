from lessweb.cli import main

main()
