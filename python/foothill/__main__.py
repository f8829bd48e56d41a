from foothill_tools.cli import main

main()
