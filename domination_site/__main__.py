from domination_site.cli import main

main()
