from credence_command import main

main()
