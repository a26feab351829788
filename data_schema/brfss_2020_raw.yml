# Raw 2020 rows, as R wrote them. The outcome was renamed, and days of poor mental health and of limited activity removed.
format: 1
extends: brfss
title: 5,000 raw rows of the 2020 BRFSS
outcome:
  column: Class
  label: Ever told of a depressive disorder
  classes: {not depressed: [N], depressed: [Y]}
