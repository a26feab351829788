# Recoded 2020 rows. A blank became 0 in coded columns and -1 in numbers, and each _C column says how its _N was answered.
format: 1
title: 30,000 recoded rows of the 2020 BRFSS
outcome:
  column: ADDEPEV3
  label: Ever told of a depressive disorder
  classes: {not depressed: [0], depressed: [1]}

sets:
  literature:
    note: The paper lists only a few of its 23 variables, so the rest are this book's choice.
    variables: [_AGE80, SEXVAR, MARITAL, EDUCA, EMPLOY1, INCOME2, GENHLTH, _SMOKER3, _TOTINDA, _BMI5_N, SLEPTIM1_N,
      ACEDEPRS]
  modifiable: [PHYSHLTH_N, POORHLTH_N, SLEPTIM1_N, _SMOKER3, ALCDAY5_N, _TOTINDA, _BMI5_N]
  activity_limit: [POORHLTH_N]
  physical_illness: [PHYSHLTH_N]
  subgroups: [SEXVAR, _AGEG5YR]

variables:
  GENHLTH: {type: ordinal, label: General health, group: status, missing: &unanswered {0: blank, 7: don't know, 9: refused},
    levels: {1: excellent, 2: very good, 3: good, 4: fair, 5: poor}}
  PHYSHLTH_N: {type: continuous, label: Days of physical illness, unit: days a month, group: status,
    missing: &no_number {-1: no answer}}
  MENTHLTH_N: {type: continuous, label: Days of poor mental health, unit: days a month, group: status, missing: *no_number}
  POORHLTH_N: {type: continuous, label: Days of limited activity, unit: days a month, group: status, missing: *no_number,
    skipped_if: {POORHLTH_C: [0]}, skipped: 0}
  SLEPTIM1_N: {type: continuous, label: Hours of sleep, unit: hours a day, group: status, missing: *no_number}
  PERSDOC2: {type: nominal, label: Has a personal doctor, group: status, missing: *unanswered,
    levels: {3: no, 1: one, 2: more than one}}
  _DRDXAR2: {type: nominal, label: Arthritis, group: status, missing: *unanswered, levels: &yes_no {2: no, 1: yes}}

  DECIDE: {type: nominal, label: Difficulty concentrating, group: disability, missing: *unanswered, levels: *yes_no}
  DIFFALON: {type: nominal, label: Difficulty with errands alone, group: disability, missing: *unanswered, levels: *yes_no}
  FALL12MN_N: {type: continuous, label: Falls this year, unit: falls, group: disability, missing: *no_number}

  _SMOKER3: {type: ordinal, label: Smoking, group: habits, missing: {9: no answer},
    levels: {4: never, 3: formerly, 2: some days, 1: every day}}
  ALCDAY5_N: {type: continuous, label: Days with a drink, unit: days a month, group: habits, missing: *no_number}
  _TOTINDA: {type: nominal, label: Exercised this month, group: habits, missing: {9: no answer}, levels: *yes_no}

  SEXVAR: {type: nominal, label: Sex, group: people, levels: {1: male, 2: female}}
  _AGE80: {type: continuous, label: Age, unit: years, group: people}
  _AGEG5YR: {type: ordinal, label: Age group, group: people, missing: {14: no answer},
    exclude: "redundant: age in bands, used only for subgroups",
    levels: {1: 18 to 34, 2: 18 to 34, 3: 18 to 34, 4: 35 to 49, 5: 35 to 49, 6: 35 to 49, 7: 50 to 64, 8: 50 to 64,
      9: 50 to 64, 10: 65 or over, 11: 65 or over, 12: 65 or over, 13: 65 or over}}
  _BMI5_N: {type: continuous, label: Body mass index, unit: kg/m², group: people, missing: *no_number}
  HTM4_N: {type: continuous, label: Height, unit: cm, group: people, missing: *no_number,
    exclude: "redundant: part of body mass index"}
  WTKG3_N: {type: continuous, label: Weight, unit: kg, group: people, missing: *no_number,
    exclude: "redundant: part of body mass index"}
  MARITAL: {type: nominal, label: Marital status, group: people, missing: {0: blank, 9: refused},
    levels: {1: married, 2: divorced, 3: widowed, 4: separated, 5: never married, 6: unmarried couple}}
  EDUCA: {type: ordinal, label: Education, group: people, missing: {9: refused},
    levels: {6: college graduate, 5: some college, 4: high school, 3: some high school, 2: elementary or none,
      1: elementary or none}}
  EMPLOY1: {type: nominal, label: Employment, group: people, missing: {0: blank, 9: refused},
    levels: {1: employed, 2: self-employed, 3: jobless over a year, 4: jobless under a year, 5: homemaker, 6: student,
      7: retired, 8: unable to work}}
  INCOME2: {type: ordinal, label: Household income, group: people, missing: {0: blank, 77: don't know, 99: refused},
    levels: {8: "$75,000 or more", 7: "$50,000 to 74,999", 6: "$35,000 to 49,999", 5: "$25,000 to 34,999",
      4: "$20,000 to 24,999", 3: "$15,000 to 19,999", 2: "$10,000 to 14,999", 1: "under $10,000"}}
  RENTHOM1: {type: nominal, label: Home, group: people, missing: *unanswered,
    levels: {1: owned, 2: rented, 3: other arrangement}}
  _URBSTAT: {type: nominal, label: County, group: people, missing: {0: blank}, levels: {1: urban, 2: rural}}

  SOFEMALE: {type: nominal, label: Sexual orientation of women, group: orientation,
    missing: &module {0: not asked, 7: don't know, 9: refused},
    levels: {2: straight, 1: lesbian or gay, 3: bisexual, 4: something else}}
  ACEDEPRS: {type: nominal, label: Grew up with someone mentally ill, group: childhood, missing: *module, levels: *yes_no}

groups:
  status: {label: Health status}
  disability: {label: Disability}
  habits: {label: Habits}
  people: {label: Demographics}
  orientation: {label: Sexual orientation}
  childhood: {label: Adverse childhood experiences}

unused:
  calculated: [_MENT14D]
  says how another column was answered: [HTM4_C, WTKG3_C, _BMI5_C, MENTHLTH_C, POORHLTH_C, PHYSHLTH_C, FALL12MN_C,
    SLEPTIM1_C, ALCDAY5_C]
