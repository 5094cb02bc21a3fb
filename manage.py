#!/usr/bin/env python
from yams_site.cli import main

if __name__ == "__main__":
    main()
