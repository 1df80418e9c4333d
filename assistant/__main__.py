import sys

from emendo.cli.main import main

sys.exit(main())
