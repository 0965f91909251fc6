from labutils.course.copying import main

main()
