from clinsift.cli import main

raise SystemExit(main())
