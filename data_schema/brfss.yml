# CDC's raw public-use files of the Behavioral Risk Factor Surveillance System, from 2011 on. Codes are from CDC's
# codebooks. Labels, groups, sets and every `exclude` (the expert filter) are this book's own, and model-labelled.
format: 1
title: Behavioral Risk Factor Surveillance System
outcome:
  column: ADDEPEV2
  aliases: [ADDEPEV3]
  label: Ever told of a depressive disorder
  classes: {not depressed: [2], depressed: [1]}
  missing: {7: don't know, 9: refused}
design: {weight: _LLCPWT, stratum: _STSTR, cluster: _PSU}
optional_design: [cluster]
undeclared_codes: implausible  # real files hold a few codes that their codebooks do not

sets:
  final: {label: the paper's three questions, variables: [ACEDEPRS, ACETOUCH, POORHLTH], all_or_none: true}
  literature:
    note: The paper lists only a few of its 23 variables, so the rest are this book's choice.
    variables: [AGE, SEX, MARITAL, EDUCA, EMPLOY, INCOME2, GENHLTH, SMOKDAY2, DRNK3GE5, EXERANY2, _BMI5, SLEPTIM1,
      QLREST2, JOINPAIN, PAINACT2, EMTSUPRT, SCNTMONY, DIABETE3, CVDCRHD4, CVDSTRK3, QLACTLM2, ACEDEPRS, ACETOUCH]
  modifiable: [PHYSHLTH, POORHLTH, SLEPTIM1, QLREST2, SLEPSNOR, SLEPDAY, JOINPAIN, PAINACT2, SMOKDAY2, USENOW3, ECIGNOW,
    ALCDAY5, AVEDRNK2, DRNK3GE5, EXERANY2, EXEROFT1, STRENGTH, _BMI5, FRUIT1, FVGREEN, VEGETAB1, SSBSUGAR, HLTHPLN1,
    MEDCOST, EMTSUPRT]
  activity_limit: [POORHLTH]
  physical_illness: [PHYSHLTH]
  subgroups: [SEX, _AGEG5YR, _RACEGR2]
  place: [_STATE]

variables:
  # Health status
  GENHLTH: {type: ordinal, label: General health, levels: {1: excellent, 2: very good, 3: good, 4: fair, 5: poor},
    missing: {7: don't know, 9: refused}, group: status, optional: true}
  PHYSHLTH: {type: continuous, label: Days of physical illness, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, group: status, optional: true}
  MENTHLTH: {type: continuous, label: Days of poor mental health, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, group: status, optional: true}
  POORHLTH: {type: continuous, label: Days of limited activity, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, skipped_if: {PHYSHLTH: [88], MENTHLTH: [88]}, skipped: 0, group: status,
    optional: true}
  SLEPTIM1: {type: continuous, label: Hours of sleep, unit: hours a day, range: [1, 24],
    missing: {77: don't know, 99: refused}, aliases: [SLEPTIME], group: status, optional: true}

  # Access to care
  HLTHPLN1: {type: nominal, label: Has health cover, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [PRIMINSR, PRIMINS1, PRIMINS2],
    alias_codes: {PRIMINSR: {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1, 8: 1, 9: 1, 10: 1, 88: 2, 77: 7, 99: 9},
      PRIMINS1: {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1, 8: 1, 9: 1, 10: 1, 88: 2, 77: 7, 99: 9}, PRIMINS2: {2: 1, 3: 1,
      4: 1, 5: 1, 6: 1, 7: 1, 8: 1, 9: 1, 10: 1, 88: 2, 77: 7, 99: 9}}, group: access, optional: true}
  PERSDOC2: {type: nominal, label: Has a personal doctor, levels: {3: no, 1: one, 2: more than one},
    missing: {7: don't know, 9: refused}, aliases: [PERSDOC3], group: access, optional: true}
  MEDCOST: {type: nominal, label: Missed a doctor because of cost, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [MEDCOST1], group: access, optional: true}
  CHECKUP1: {type: ordinal, label: Last routine check-up,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 5 years ago, 4: 5 or more years ago, 8: never},
    missing: {7: don't know, 9: refused}, group: access, optional: true}
  LASTDEN3: {type: ordinal, label: Last dental visit,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 5 years ago, 4: 5 or more years ago, 8: never},
    missing: {7: don't know, 9: refused}, aliases: [LASTDEN4], group: access, optional: true}
  RMVTETH3: {type: ordinal, label: Teeth removed, levels: {8: none, 1: one to five, 2: six or more, 3: all},
    missing: {7: don't know, 9: refused}, aliases: [RMVTETH4], group: access, optional: true}

  # Chronic conditions
  BPHIGH4: {type: nominal, label: High blood pressure, levels: {3: no, 1: yes, 2: in pregnancy only, 4: borderline},
    missing: {7: don't know, 9: refused}, aliases: [BPHIGH6], group: conditions, optional: true}
  BPMEDS: {type: nominal, label: Takes blood pressure medicine, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [BPMEDS1], asked_if: {BPHIGH4: [1]}, group: conditions,
    optional: true, exclude: 'redundant: a follow-up to another item'}
  BLOODCHO: {type: nominal, label: Ever had cholesterol checked, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: conditions, optional: true,
    exclude: 'redundant: when cholesterol was last checked says this too'}
  CHOLCHK: {type: ordinal, label: Last cholesterol check,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 5 years ago, 4: 5 or more years ago, 8: never},
    missing: {7: don't know, 9: refused}, aliases: [CHOLCHK1, CHOLCHK2, CHOLCHK3],
    alias_codes: {CHOLCHK1: {1: 8, 2: 1, 3: 2, 4: 3, 5: 4}, CHOLCHK2: {1: 8, 2: 1, 3: 2, 4: 3, 5: 3, 6: 3, 8: 4},
      CHOLCHK3: {1: 8, 2: 1, 3: 2, 4: 3, 5: 3, 6: 3, 8: 4}}, group: conditions, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  TOLDHI2: {type: nominal, label: High cholesterol, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [TOLDHI3], group: conditions, optional: true}
  CHOLMED1: {type: nominal, label: Takes cholesterol medicine, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [CHOLMED2, CHOLMED3], group: conditions, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  CVDINFR4: {type: nominal, label: Heart attack, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: conditions, optional: true}
  CVDCRHD4: {type: nominal, label: Coronary heart disease, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: conditions, optional: true}
  CVDSTRK3: {type: nominal, label: Stroke, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: conditions, optional: true}
  ASTHMA3: {type: nominal, label: Ever had asthma, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: conditions, optional: true}
  ASTHNOW: {type: nominal, label: Still has asthma, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    asked_if: {ASTHMA3: [1]}, group: conditions, optional: true, exclude: 'redundant: a follow-up to another item'}
  CHCSCNCR: {type: nominal, label: Skin cancer, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [CHCSCNC1], group: conditions, optional: true}
  CHCOCNCR: {type: nominal, label: Other cancer, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [CHCOCNC1], group: conditions, optional: true}
  CHCCOPD: {type: nominal, label: Chronic lung disease, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [CHCCOPD1, CHCCOPD2, CHCCOPD3], group: conditions, optional: true}
  HAVARTH3: {type: nominal, label: Arthritis, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [HAVARTH4, HAVARTH5], group: conditions, optional: true}
  CHCKIDNY: {type: nominal, label: Kidney disease, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [CHCKDNY1, CHCKDNY2], group: conditions, optional: true}
  CHCVISON: {type: nominal, label: Eye problems, levels: {2: no, 1: yes, 3: blind},
    missing: {7: don't know, 9: refused}, aliases: [CHCVISN1], group: conditions, optional: true}
  DIABETE3: {type: nominal, label: Diabetes, levels: {3: no, 1: yes, 2: in pregnancy only, 4: borderline},
    missing: {7: don't know, 9: refused}, aliases: [DIABETE4], group: conditions, optional: true}
  COVIDPOS: {type: nominal, label: Tested positive for COVID-19, levels: {2: no, 1: yes, 3: yes},
    missing: {7: don't know, 9: refused}, aliases: [COVIDPO1], group: conditions, optional: true}
  COVIDSMP: {type: nominal, label: Lasting COVID-19 symptoms, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [COVIDSM1], group: conditions, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  COVIDPRM: {type: nominal, label: Main lasting COVID-19 symptom, missing: {77: don't know, 99: refused},
    group: conditions, optional: true, exclude: 'redundant: a follow-up to another item'}
  COVIDACT: {type: ordinal, label: COVID-19 symptoms limit activity, levels: {3: not at all, 2: a little, 1: a lot},
    missing: {7: don't know, 9: refused}, group: conditions, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Tobacco
  SMOKE100: {type: nominal, label: Has smoked 100 cigarettes, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: tobacco, optional: true}
  SMOKDAY2: {type: ordinal, label: Smokes now, levels: {3: not at all, 2: some days, 1: every day},
    missing: {7: don't know, 9: refused}, asked_if: {SMOKE100: [1]}, skipped: 3, group: tobacco, optional: true}
  STOPSMK2: {type: nominal, label: Tried to stop smoking this year, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, asked_if: {SMOKDAY2: [1, 2]}, group: tobacco, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  LASTSMK2: {type: ordinal, label: Time since last smoked,
    levels: {1: under a month, 2: 1 to 3 months, 3: 3 to 6 months, 4: 6 to 12 months, 5: 1 to 5 years,
      6: 5 to 10 years, 7: 10 years or more, 8: never regularly}, missing: {77: don't know, 99: refused},
    group: tobacco, optional: true, exclude: 'redundant: a follow-up to another item'}
  USENOW3: {type: ordinal, label: Smokeless tobacco, levels: {3: not at all, 2: some days, 1: every day},
    missing: {7: don't know, 9: refused}, group: tobacco, optional: true}
  ECIGARET: {type: nominal, label: Ever used e-cigarettes, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: tobacco, optional: true}
  ECIGNOW: {type: ordinal, label: Uses e-cigarettes now,
    levels: {3: not at all, 4: not at all, 2: some days, 1: every day}, missing: {7: don't know, 9: refused},
    aliases: [ECIGNOW1, ECIGNOW2, ECIGNOW3],
    alias_codes: {ECIGNOW2: {1: 3, 2: 1, 3: 2}, ECIGNOW3: {1: 3, 2: 1, 3: 2}}, group: tobacco, optional: true}
  LCSFIRST: {type: continuous, label: Age when first smoked, unit: years, range: [1, 100],
    missing: {777: don't know, 888: never smoked regularly, 999: refused}, group: tobacco, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  LCSLAST: {type: continuous, label: Age when last smoked, unit: years, range: [1, 100],
    missing: {777: don't know, 999: refused}, group: tobacco, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  LCSNUMCG: {type: continuous, label: Cigarettes smoked, unit: a day, range: [0, 300],
    missing: {777: don't know, 999: refused}, group: tobacco, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Demographics
  _STATE: {type: nominal, label: State,
    levels: {1: Alabama, 2: Alaska, 4: Arizona, 5: Arkansas, 6: California, 8: Colorado, 9: Connecticut, 10: Delaware,
      11: District of Columbia, 12: Florida, 13: Georgia, 15: Hawaii, 16: Idaho, 17: Illinois, 18: Indiana, 19: Iowa,
      20: Kansas, 21: Kentucky, 22: Louisiana, 23: Maine, 24: Maryland, 25: Massachusetts, 26: Michigan,
      27: Minnesota, 28: Mississippi, 29: Missouri, 30: Montana, 31: Nebraska, 32: Nevada, 33: New Hampshire,
      34: New Jersey, 35: New Mexico, 36: New York, 37: North Carolina, 38: North Dakota, 39: Ohio, 40: Oklahoma,
      41: Oregon, 42: Pennsylvania, 44: Rhode Island, 45: South Carolina, 46: South Dakota, 47: Tennessee, 48: Texas,
      49: Utah, 50: Vermont, 51: Virginia, 53: Washington, 54: West Virginia, 55: Wisconsin, 56: Wyoming,
      60: American Samoa, 66: Guam, 70: Palau, 72: Puerto Rico, 78: Virgin Islands}, group: people, optional: true,
    exclude: 'irrelevant: a place, used only to hold states out of training'}
  AGE: {type: continuous, label: Age, unit: years, range: [18, 99], missing: {7: don't know, 9: refused},
    aliases: [_AGE80], group: people, optional: true}
  _AGEG5YR: {type: ordinal, label: Age group,
    levels: {1: 18 to 34, 2: 18 to 34, 3: 18 to 34, 4: 35 to 49, 5: 35 to 49, 6: 35 to 49, 7: 50 to 64, 8: 50 to 64,
      9: 50 to 64, 10: 65 or over, 11: 65 or over, 12: 65 or over, 13: 65 or over},
    missing: {14: don't know or refused}, group: people, optional: true,
    exclude: 'redundant: age in bands, used only for subgroups'}
  SEX: {type: nominal, label: Sex, levels: {1: male, 2: female}, missing: {7: don't know, 9: refused},
    aliases: [SEX1, SEXVAR], group: people, optional: true}
  _RACEGR2: {type: nominal, label: Race and ethnicity,
    levels: {1: White, 2: Black, 3: another race, 4: multiracial, 5: Hispanic},
    missing: {7: don't know, 9: don't know or refused}, aliases: [_RACEGR3, _RACEGR4], group: people, optional: true}
  HISPANC2: {type: nominal, label: Hispanic, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: people, optional: true, exclude: 'redundant: part of race and ethnicity'}
  ORACE2: {type: nominal, label: Preferred race,
    levels: {1: White, 2: Black, 3: Asian, 4: Pacific Islander, 5: American Indian, 6: another race,
      8: none preferred}, missing: {7: don't know, 9: refused}, group: people, optional: true,
    exclude: 'redundant: part of race and ethnicity'}
  VETERAN3: {type: nominal, label: Veteran, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: people, optional: true}
  MARITAL: {type: nominal, label: Marital status,
    levels: {1: married, 2: divorced, 3: widowed, 4: separated, 5: never married, 6: unmarried couple},
    missing: {7: don't know, 9: refused}, group: people, optional: true}
  CHILDREN: {type: continuous, label: Children at home, unit: children, range: [0, 87], recode: {88: 0},
    missing: {99: refused}, group: people, optional: true}
  EDUCA: {type: ordinal, label: Education,
    levels: {6: college graduate, 5: some college, 4: high school, 3: some high school, 2: elementary or none,
      1: elementary or none}, missing: {7: don't know, 9: refused}, group: people, optional: true}
  EMPLOY: {type: nominal, label: Employment,
    levels: {1: employed, 2: self-employed, 3: jobless over a year, 4: jobless under a year, 5: homemaker, 6: student,
      7: retired, 8: unable to work}, missing: {9: refused}, aliases: [EMPLOY1], group: people, optional: true}
  INCOME2: {type: ordinal, label: Household income,
    levels: {11: '$75,000 or more', 10: '$75,000 or more', 9: '$75,000 or more', 8: '$75,000 or more',
      7: '$50,000 to 74,999', 6: '$35,000 to 49,999', 5: '$25,000 to 34,999', 4: '$20,000 to 24,999',
      3: '$15,000 to 19,999', 2: '$10,000 to 14,999', 1: 'under $10,000'}, missing: {77: don't know, 99: refused},
    aliases: [INCOME3], group: people, optional: true}
  RENTHOM1: {type: nominal, label: Home, levels: {1: owned, 2: rented, 3: other arrangement},
    missing: {7: don't know, 9: refused}, group: people, optional: true}
  _BMI5: {type: continuous, label: Body mass index, unit: kg/m², scaled: [{codes: [1, 9999], times: 0.01}],
    range: [12, 100], group: people, optional: true}
  WEIGHT2: {type: continuous, label: Weight, unit: kg,
    scaled: [{codes: [50, 999], times: 0.4536}, {codes: [9000, 9998], minus: 9000}], range: [20, 460],
    missing: {7777: don't know, 9999: refused}, group: people, optional: true,
    exclude: 'redundant: part of body mass index'}
  HEIGHT3: {type: continuous, label: Height, unit: inches,
    scaled: [{codes: [200, 211], minus: 176}, {codes: [300, 311], minus: 264}, {codes: [400, 411], minus: 352},
      {codes: [500, 511], minus: 440}, {codes: [600, 611], minus: 528}, {codes: [700, 711], minus: 616},
      {codes: [9000, 9998], minus: 9000, times: 0.3937}], range: [24, 98], missing: {7777: don't know, 9999: refused},
    group: people, optional: true, exclude: 'redundant: part of body mass index'}
  PREGNANT: {type: nominal, label: Pregnant, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: people, optional: true}
  INTERNET: {type: nominal, label: Used the internet this month, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: people, optional: true}
  MSCODE: {type: nominal, label: Metropolitan status,
    levels: {1: central city, 2: central county, 3: suburban county, 4: no central city, 5: not metropolitan},
    missing: {7: don't know, 9: refused}, group: people, optional: true,
    exclude: 'irrelevant: known for landlines only'}
  NUMHHOL2: {type: nominal, label: More than one telephone number, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [NUMHHOL3, NUMHHOL4], group: people, optional: true,
    exclude: 'irrelevant: about telephones'}
  NUMPHON2: {type: continuous, label: Residential telephone numbers, unit: numbers, range: [0, 6], recode: {8: 0},
    missing: {7: don't know, 9: refused}, aliases: [NUMPHON3, NUMPHON4], group: people, optional: true,
    exclude: 'irrelevant: about telephones'}
  CPDEMO1: {type: nominal, label: Has a mobile telephone, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: people, optional: true, exclude: 'irrelevant: about telephones'}
  CPDEMO2: {type: nominal, label: Shares a mobile telephone, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: people, optional: true, exclude: 'irrelevant: about telephones'}
  CPDEMO3: {type: nominal, label: Usually shares that telephone, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: people, optional: true, exclude: 'irrelevant: about telephones'}
  CPDEMO4: {type: continuous, label: Calls taken on a mobile, unit: '%', range: [0, 100], recode: {888: 0},
    missing: {777: don't know, 999: refused}, group: people, optional: true, exclude: 'irrelevant: about telephones'}

  # Fruit and vegetables
  FRUITJU1: {type: continuous, label: Fruit juice, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, aliases: [FRUITJU2], group: diet,
    optional: true}
  FRUIT1: {type: continuous, label: Fruit, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, aliases: [FRUIT2], group: diet,
    optional: true}
  FVBEANS: {type: continuous, label: Beans, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, group: diet, optional: true}
  FVGREEN: {type: continuous, label: Green vegetables, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, aliases: [FVGREEN1], group: diet,
    optional: true}
  FVORANG: {type: continuous, label: Orange vegetables, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, group: diet, optional: true}
  VEGETAB1: {type: continuous, label: Other vegetables, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, aliases: [VEGETAB2], group: diet,
    optional: true}
  FRENCHF1: {type: continuous, label: Fried potatoes, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, group: diet, optional: true}
  POTATOE1: {type: continuous, label: Other potatoes, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000], recode: {555: 0, 888: 0},
    group: diet, optional: true}

  # Exercise
  EXERANY2: {type: nominal, label: Exercised this month, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: exercise, optional: true}
  EXRACT01: {type: nominal, label: Main kind of exercise, missing: {77: don't know, 99: refused},
    aliases: [EXRACT11, EXRACT12], group: exercise, optional: true, exclude: 'redundant: a follow-up to another item'}
  EXEROFT1: {type: continuous, label: Sessions of main exercise, unit: times a week,
    scaled: [{codes: [101, 199], minus: 100}, {codes: [201, 299], minus: 200, times: 0.233}], range: [0, 99],
    missing: {777: don't know, 999: refused}, skipped_if: {EXERANY2: [2]}, skipped: 0, group: exercise,
    optional: true}
  EXERHMM1: {type: continuous, label: Length of main exercise, unit: minutes,
    scaled: [{codes: [100, 199], minus: 40}, {codes: [200, 299], minus: 80}, {codes: [300, 399], minus: 120},
      {codes: [400, 499], minus: 160}, {codes: [500, 599], minus: 200}, {codes: [600, 699], minus: 240}, {codes: [700,
      799], minus: 280}, {codes: [800, 899], minus: 320}, {codes: [900, 999], minus: 360}], range: [1, 640],
    missing: {777: don't know, 999: refused}, group: exercise, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  EXRACT02: {type: nominal, label: Second kind of exercise, missing: {77: don't know, 99: refused},
    aliases: [EXRACT21, EXRACT22], group: exercise, optional: true, exclude: 'redundant: a follow-up to another item'}
  EXEROFT2: {type: continuous, label: Sessions of second exercise, unit: times a week,
    scaled: [{codes: [101, 199], minus: 100}, {codes: [201, 299], minus: 200, times: 0.233}], range: [0, 99],
    missing: {777: don't know, 999: refused}, group: exercise, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  EXERHMM2: {type: continuous, label: Length of second exercise, unit: minutes,
    scaled: [{codes: [100, 199], minus: 40}, {codes: [200, 299], minus: 80}, {codes: [300, 399], minus: 120},
      {codes: [400, 499], minus: 160}, {codes: [500, 599], minus: 200}, {codes: [600, 699], minus: 240}, {codes: [700,
      799], minus: 280}, {codes: [800, 899], minus: 320}, {codes: [900, 999], minus: 360}], range: [1, 640],
    missing: {777: don't know, 999: refused}, group: exercise, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  STRENGTH: {type: continuous, label: Strength training, unit: times a week,
    scaled: [{codes: [101, 199], minus: 100}, {codes: [201, 299], minus: 200, times: 0.233}], range: [0, 99],
    recode: {888: 0}, missing: {777: don't know, 999: refused}, group: exercise, optional: true}

  # Disability
  QLACTLM2: {type: nominal, label: Activity limited by health, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: disability, optional: true}
  USEEQUIP: {type: nominal, label: Needs special equipment, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: disability, optional: true}
  DEAF: {type: nominal, label: Serious difficulty hearing, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: disability, optional: true}
  BLIND: {type: nominal, label: Serious difficulty seeing, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: disability, optional: true}
  DECIDE: {type: nominal, label: Difficulty concentrating, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: disability, optional: true}
  DIFFWALK: {type: nominal, label: Difficulty walking, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: disability, optional: true}
  DIFFDRES: {type: nominal, label: Difficulty dressing, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    group: disability, optional: true}
  DIFFALON: {type: nominal, label: Difficulty with errands alone, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, group: disability, optional: true}
  FALL12MN: {type: continuous, label: Falls this year, unit: falls, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, group: disability, optional: true}
  FALLINJ2: {type: continuous, label: Falls that caused injury, unit: falls, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, aliases: [FALLINJ3, FALLINJ4, FALLINJ5], group: disability,
    optional: true, exclude: 'redundant: a follow-up to another item'}

  # Arthritis burden
  LMTJOIN3: {type: nominal, label: Limited by joint symptoms, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, asked_if: {HAVARTH3: [1]}, group: joints, optional: true}
  ARTHDIS2: {type: nominal, label: Arthritis affects work, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, asked_if: {HAVARTH3: [1]}, group: joints, optional: true}
  ARTHSOCL: {type: ordinal, label: Joints limit social life, levels: {3: not at all, 2: a little, 1: a lot},
    missing: {7: don't know, 9: refused}, asked_if: {HAVARTH3: [1]}, group: joints, optional: true}
  JOINPAIN: {type: continuous, label: Joint pain, unit: 0 to 10, range: [0, 10],
    missing: {77: don't know, 99: refused}, aliases: [JOINPAI1, JOINPAI2], asked_if: {HAVARTH3: [1]}, group: joints,
    optional: true}

  # Safety and immunisation
  SEATBELT: {type: ordinal, label: Wears a seat belt,
    levels: {1: always, 2: nearly always, 3: sometimes, 4: seldom, 5: never},
    missing: {7: don't know, 8: never in a car, 9: refused}, group: prevention, optional: true}
  DRNKDRI2: {type: continuous, label: Drove after drinking, unit: times a month, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, group: prevention, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  FLUSHOT5: {type: nominal, label: Flu vaccine this year, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [FLUSHOT6, FLUSHOT7], group: prevention, optional: true}
  IMFVPLAC: {type: nominal, label: Where the flu vaccine was given,
    levels: {1: doctor's office, 2: health department, 3: other clinic, 4: community centre, 5: store, 6: hospital,
      7: emergency room, 8: workplace, 9: elsewhere, 10: Canada or Mexico, 11: school},
    missing: {77: don't know, 99: refused}, asked_if: {FLUSHOT5: [1]}, group: prevention, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  IMFVPLA1: {type: nominal, label: Place of flu vaccination, missing: {77: don't know, 99: refused},
    aliases: [IMFVPLA2, IMFVPLA3, IMFVPLA4, IMFVPLA5], group: prevention, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  PNEUVAC3: {type: nominal, label: Pneumonia vaccine, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [PNEUVAC4], group: prevention, optional: true}
  TETANUS: {type: nominal, label: Tetanus vaccine, levels: {4: no, 1: yes, 2: yes, 3: yes},
    missing: {7: don't know, 9: refused}, aliases: [TETANUS1], group: prevention, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  SHINGLE1: {type: nominal, label: Shingles vaccine, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [SHINGLE2], group: prevention, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  HIVTST6: {type: nominal, label: Ever tested for HIV, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [HIVTST7], group: prevention, optional: true}
  WHRTST10: {type: nominal, label: Place of last HIV test, missing: {77: don't know, 99: refused}, group: prevention,
    optional: true, exclude: 'redundant: a follow-up to another item'}
  HIVRISK3: {type: nominal, label: At high risk of HIV, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [HIVRISK4, HIVRISK5], group: prevention, optional: true}

  # Alcohol
  ALCDAY5: {type: continuous, label: Days with a drink, unit: days a month,
    scaled: [{codes: [101, 107], minus: 100, times: 4.28}, {codes: [201, 230], minus: 200}], range: [0, 30],
    recode: {888: 0}, missing: {777: don't know, 999: refused}, aliases: [ALCDAY4], group: alcohol, optional: true}
  AVEDRNK2: {type: continuous, label: Drinks on a drinking day, unit: drinks, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, aliases: [AVEDRNK3, AVEDRNK4], skipped_if: {ALCDAY5: [888]}, skipped: 0,
    group: alcohol, optional: true}
  DRNK3GE5: {type: continuous, label: Binges, unit: times a month, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, skipped_if: {ALCDAY5: [888]}, skipped: 0, group: alcohol, optional: true}
  MAXDRNKS: {type: continuous, label: Most drinks at one time, unit: drinks, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, skipped_if: {ALCDAY5: [888]}, skipped: 0, group: alcohol, optional: true,
    exclude: 'redundant: binges and usual drinks say this'}

  # Cancer screening
  HADMAM: {type: nominal, label: Ever had a mammogram, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  HOWLONG: {type: ordinal, label: Last mammogram,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 3 years ago, 4: 3 to 5 years ago, 5: 5 or more years ago},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  PROFEXAM: {type: nominal, label: Ever had a breast examination, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  LENGEXAM: {type: ordinal, label: Last breast examination,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 3 years ago, 4: 3 to 5 years ago, 5: 5 or more years ago},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  HADPAP2: {type: nominal, label: Ever had cervical screening, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [CERVSCRN], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  LASTPAP2: {type: ordinal, label: Last cervical screening,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 3 years ago, 4: 3 to 5 years ago, 5: 5 or more years ago},
    missing: {7: don't know, 9: refused}, aliases: [CRVCLCNC], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  CRVCLPAP: {type: nominal, label: Cervical screening had a smear, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  HPVTEST: {type: nominal, label: Had an HPV test, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [CRVCLHPV], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  HPLSTTST: {type: ordinal, label: Last HPV test,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 3 years ago, 4: 3 to 5 years ago, 5: 5 or more years ago},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  HADHYST2: {type: nominal, label: Hysterectomy, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  PCPSAREC: {type: nominal, label: PSA test recommended, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [PCPSARE1], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  PSATEST1: {type: nominal, label: Ever had a PSA test, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  PSATIME: {type: ordinal, label: Last PSA test,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 3 years ago, 4: 3 to 5 years ago, 5: 5 or more years ago},
    missing: {7: don't know, 9: refused}, aliases: [PSATIME1], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  PCPSARSN: {type: nominal, label: Reason for the PSA test, levels: {1: routine, 2: a problem, 3: another reason},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  PCPSARS1: {type: nominal, label: Main reason for the PSA test, missing: {7: don't know, 9: refused},
    aliases: [PCPSARS2], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  PCPSAADV: {type: nominal, label: Told the PSA test's advantages, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [PCPSAAD1, PCPSAAD2, PCPSAAD3], blank: not asked, group: screening,
    optional: true, exclude: 'irrelevant: screening or vaccination history'}
  PCPSADIS: {type: nominal, label: Told the PSA test's drawbacks, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [PCPSADI1], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  PCPSADEC: {type: nominal, label: Who chose the PSA test,
    levels: {1: the respondent, 2: a clinician, 3: both, 4: a relative}, missing: {7: don't know, 9: refused},
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  PROSTATE: {type: nominal, label: Prostate cancer, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: screening, optional: true, exclude: 'redundant: part of other cancer'}
  BLDSTOOL: {type: nominal, label: Ever had a stool test, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [BLDSTOL1, SMALSTOL], blank: not asked, group: screening,
    optional: true, exclude: 'irrelevant: screening or vaccination history'}
  LSTBLDS3: {type: ordinal, label: Last stool test,
    levels: {1: within a year, 2: 1 to 2 years ago, 3: 2 to 3 years ago, 4: 3 to 5 years ago, 5: 5 or more years ago},
    missing: {7: don't know, 9: refused}, aliases: [LSTBLDS4, STOLTEST], blank: not asked, group: screening,
    optional: true, exclude: 'irrelevant: screening or vaccination history'}
  HADSIGM3: {type: nominal, label: Ever had a bowel endoscopy, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [HADSIGM4], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  HADSGCO1: {type: nominal, label: Kind of bowel endoscopy, missing: {7: don't know, 9: refused}, aliases: [COLNSIGM],
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  LASTSIG3: {type: nominal, label: Last bowel endoscopy, missing: {7: don't know, 9: refused}, aliases: [LASTSIG4],
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  COLNSCPY: {type: nominal, label: Ever had a colonoscopy, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  COLNTEST: {type: nominal, label: Last colonoscopy, missing: {7: don't know, 9: refused}, aliases: [COLNTES1],
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  SIGMSCPY: {type: nominal, label: Ever had a sigmoidoscopy, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  SIGMTEST: {type: nominal, label: Last sigmoidoscopy, missing: {7: don't know, 9: refused}, aliases: [SIGMTES1],
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  COLNCNCR: {type: nominal, label: Ever had another bowel test, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  STOOLDNA: {type: nominal, label: Ever had a stool DNA test, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [STOOLDN1, STOOLDN2], blank: not asked, group: screening,
    optional: true, exclude: 'irrelevant: screening or vaccination history'}
  BLDSTFIT: {type: nominal, label: Stool test was part of a DNA test, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  SDNATEST: {type: nominal, label: Last stool DNA test, missing: {7: don't know, 9: refused}, aliases: [SDNATES1],
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  VIRCOLON: {type: nominal, label: Ever had a virtual colonoscopy, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, aliases: [VIRCOLO1], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  VCLNTEST: {type: nominal, label: Last virtual colonoscopy, missing: {7: don't know, 9: refused},
    aliases: [VCLNTES1, VCLNTES2], blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  LCSCTSCN: {type: nominal, label: Had a chest scan, missing: {7: don't know, 9: refused}, aliases: [LCSCTSC1],
    blank: not asked, group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  LCSSCNCR: {type: nominal, label: Chest scan was for lung cancer, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: screening, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  LCSCTWHN: {type: nominal, label: Last chest scan, missing: {7: don't know, 9: refused}, blank: not asked,
    group: screening, optional: true, exclude: 'irrelevant: screening or vaccination history'}

  # Pre-diabetes
  PDIABTST: {type: nominal, label: Blood sugar tested, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: prediabetes, optional: true, exclude: 'irrelevant: screening or vaccination history'}
  PREDIAB1: {type: nominal, label: Pre-diabetes, levels: {3: no, 1: yes, 2: in pregnancy only},
    missing: {7: don't know, 9: refused}, aliases: [PREDIAB2], blank: not asked, group: prediabetes, optional: true,
    exclude: 'redundant: the core diabetes item covers it'}

  # Diabetes care
  DIABAGE2: {type: continuous, label: Age at diabetes diagnosis, unit: years, range: [1, 97],
    missing: {98: don't know, 99: refused}, aliases: [DIABAGE3, DIABAGE4], blank: not asked, group: diabetes,
    optional: true, exclude: 'redundant: a follow-up to another item'}
  INSULIN: {type: nominal, label: Takes insulin, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [INSULIN1], blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BLDSUGAR: {type: continuous, label: Checks blood sugar, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000], recode: {555: 0, 888: 0},
    missing: {777: don't know, 999: refused}, blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  FEETCHK2: {type: continuous, label: Checks own feet, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000], recode: {888: 0},
    missing: {555: no feet, 777: don't know, 999: refused}, aliases: [FEETCHK3], blank: not asked, group: diabetes,
    optional: true, exclude: 'redundant: a follow-up to another item'}
  DOCTDIAB: {type: continuous, label: Diabetes visits, unit: a year, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  CHKHEMO3: {type: continuous, label: HbA1c tests, unit: a year, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 98: never heard of it, 99: refused}, blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  FEETCHK: {type: continuous, label: Foot checks by a clinician, unit: a year, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  EYEEXAM: {type: ordinal, label: Last dilated eye examination,
    levels: {1: within a month, 2: within a year, 3: 1 to 2 years ago, 4: 2 or more years ago, 8: never},
    missing: {7: don't know, 9: refused}, aliases: [EYEEXAM1], blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  DIABEYE: {type: nominal, label: Diabetes has affected the eyes, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  DIABEDU: {type: nominal, label: Took a diabetes class, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: diabetes, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Healthy days: symptoms
  PAINACT2: {type: continuous, label: Days limited by pain, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: symptoms, optional: true}
  QLMENTL2: {type: continuous, label: Days feeling depressed, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: symptoms, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  QLSTRES2: {type: continuous, label: Days feeling anxious, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: symptoms, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  QLHLTH2: {type: continuous, label: Days full of energy, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: symptoms, optional: true,
    exclude: 'restates the outcome: a symptom of it'}

  # Sugary drinks
  SSBSUGAR: {type: continuous, label: Sugary soft drinks, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused}, aliases: [SSBSUGR1, SSBSUGR2],
    blank: not asked, group: drinks, optional: true}
  SSBFRUIT: {type: continuous, label: Sweetened fruit drinks, unit: times a month,
    scaled: [{codes: [101, 199], minus: 100, times: 30}, {codes: [201, 299], minus: 200, times: 4.29}, {codes: [300,
      399], minus: 300}, {codes: [401, 499], minus: 400, times: 0.0822}], range: [0, 3000],
    recode: {300: 0.5, 555: 0, 888: 0}, missing: {777: don't know, 999: refused},
    aliases: [SSBFRUT1, SSBFRUT2, SSBFRUT3], blank: not asked, group: drinks, optional: true,
    exclude: 'redundant: close to sugary soft drinks'}
  SSBCALRI: {type: nominal, label: Uses calorie labels,
    levels: {1: always, 2: mostly, 3: half the time, 4: sometimes, 5: never, 6: never noticed them,
      8: cannot find them, 55: no fast food}, missing: {77: don't know, 99: refused}, blank: not asked, group: drinks,
    optional: true, exclude: 'irrelevant: about menus'}

  # Family planning
  PFPPREPR: {type: nominal, label: Advised on preparing for pregnancy, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: planning, optional: true,
    exclude: 'irrelevant: about planning a pregnancy'}
  PFPPRGNT: {type: nominal, label: Ever pregnant, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: planning, optional: true, exclude: 'irrelevant: about planning a pregnancy'}
  PFPPRVNT: {type: nominal, label: Uses contraception, levels: {2: no, 1: yes, 3: no partner, 4: same-sex partner},
    missing: {7: don't know, 9: refused}, blank: not asked, group: planning, optional: true,
    exclude: 'irrelevant: about planning a pregnancy'}
  TYPCNTR6: {type: nominal, label: Kind of contraception, missing: {77: don't know, 99: refused}, blank: not asked,
    group: planning, optional: true, exclude: 'irrelevant: about planning a pregnancy'}
  NOBCUSE4: {type: nominal, label: Reason for no contraception, missing: {77: don't know, 99: refused},
    blank: not asked, group: planning, optional: true, exclude: 'irrelevant: about planning a pregnancy'}
  FPCHLDF2: {type: nominal, label: Wish for a child, missing: {7: don't know, 9: refused}, blank: not asked,
    group: planning, optional: true, exclude: 'irrelevant: about planning a pregnancy'}
  PFPVITMN: {type: ordinal, label: Takes vitamins,
    levels: {1: never, 2: 1 to 3 times a week, 3: 4 to 6 times a week, 4: daily},
    missing: {7: don't know, 9: refused}, blank: not asked, group: planning, optional: true,
    exclude: 'irrelevant: about planning a pregnancy'}

  # Inadequate sleep
  QLREST2: {type: continuous, label: Days without enough rest, unit: days a month, range: [0, 30], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: sleep, optional: true}
  SLEPSNOR: {type: nominal, label: Snores, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: sleep, optional: true}
  SLEPDAY: {type: continuous, label: Days dozing off unintentionally, unit: days a month, range: [0, 30],
    recode: {88: 0}, missing: {77: don't know, 99: refused}, blank: not asked, group: sleep, optional: true}
  SLEPDRIV: {type: nominal, label: Dozed off while driving,
    levels: {2: no, 1: yes, 3: does not drive, 4: does not drive}, missing: {7: don't know, 9: refused},
    blank: not asked, group: sleep, optional: true, exclude: 'redundant: part of dozing off'}

  # Cardiovascular care
  HAREHAB1: {type: nominal, label: Rehabilitation after a heart attack, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: heart, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  STREHAB1: {type: nominal, label: Rehabilitation after a stroke, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: heart, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  CVDASPRN: {type: nominal, label: Takes aspirin, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: heart, optional: true, exclude: 'redundant: a follow-up to another item'}
  ASPUNSAF: {type: nominal, label: Aspirin is unsafe, levels: {3: no, 1: yes, 2: 'yes, for the stomach'},
    missing: {7: don't know, 9: refused}, blank: not asked, group: heart, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Controlling blood pressure
  BPEATHBT: {type: nominal, label: Changed diet for blood pressure, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPSALT: {type: nominal, label: Cut salt for blood pressure, levels: {2: no, 1: yes, 3: uses none},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPALCHOL: {type: nominal, label: Cut alcohol for blood pressure, levels: {2: no, 1: yes, 3: does not drink},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPEXER: {type: nominal, label: Exercises for blood pressure, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPEATADV: {type: nominal, label: Advised to change diet, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPSLTADV: {type: nominal, label: Advised to cut salt, levels: {2: no, 1: yes, 3: uses none},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPALCADV: {type: nominal, label: Advised to cut alcohol, levels: {2: no, 1: yes, 3: does not drink},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPEXRADV: {type: nominal, label: Advised to exercise, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: pressure, optional: true, exclude: 'redundant: a follow-up to another item'}
  BPMEDADV: {type: nominal, label: Advised to take medicine, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: pressure, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  BPHI2MR: {type: nominal, label: High pressure at two visits,
    levels: {3: no, 1: yes, 2: in pregnancy only, 4: borderline}, missing: {7: don't know, 9: refused},
    blank: not asked, group: pressure, optional: true, exclude: 'redundant: a follow-up to another item'}

  # Signs of heart attack and stroke
  HASYMP1: {type: nominal, label: 'Heart quiz: jaw pain', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  HASYMP2: {type: nominal, label: 'Heart quiz: faintness', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  HASYMP3: {type: nominal, label: 'Heart quiz: chest pain', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  HASYMP4: {type: nominal, label: 'Heart quiz: trouble seeing', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  HASYMP5: {type: nominal, label: 'Heart quiz: arm pain', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  HASYMP6: {type: nominal, label: 'Heart quiz: breathlessness', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  STRSYMP1: {type: nominal, label: 'Stroke quiz: confusion', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  STRSYMP2: {type: nominal, label: 'Stroke quiz: numbness', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  STRSYMP3: {type: nominal, label: 'Stroke quiz: trouble seeing', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  STRSYMP4: {type: nominal, label: 'Stroke quiz: chest pain', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  STRSYMP5: {type: nominal, label: 'Stroke quiz: dizziness', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  STRSYMP6: {type: nominal, label: 'Stroke quiz: headache', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}
  FIRSTAID: {type: nominal, label: First response to an attack,
    levels: {1: go to hospital, 2: call a doctor, 3: call 911, 4: call a relative, 5: something else},
    missing: {7: don't know, 9: refused}, blank: not asked, group: signs, optional: true,
    exclude: 'irrelevant: a quiz on warning signs'}

  # Stopping smoking
  SMCQUITL: {type: nominal, label: Knows of quit lines, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: quitting, optional: true, exclude: 'redundant: a follow-up to another item'}
  SMCTRYQT: {type: nominal, label: Trying to quit, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: quitting, optional: true, exclude: 'redundant: a follow-up to another item'}
  SMCCALQT: {type: nominal, label: Called a quit line, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: quitting, optional: true, exclude: 'redundant: a follow-up to another item'}
  SMCPROGQ: {type: nominal, label: Used a programme to quit, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: quitting, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  SMCCNSLQ: {type: nominal, label: Had counselling to quit, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: quitting, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  SMCMEDQT: {type: nominal, label: Used medicine to quit, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: quitting, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  SMCTIMEQ: {type: nominal, label: Has a time in mind to quit, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: quitting, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  SMCPLANQ: {type: ordinal, label: Plans to quit,
    levels: {1: within a week, 2: within a month, 3: within 6 months, 4: within a year, 5: later},
    missing: {7: don't know, 9: refused}, blank: not asked, group: quitting, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Asthma history
  ASTHMAGE: {type: continuous, label: Age at asthma diagnosis, unit: years, range: [10, 96], recode: {97: 10},
    missing: {98: don't know, 99: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASATTACK: {type: nominal, label: Asthma attack this year, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASERVIST: {type: continuous, label: Emergency visits for asthma, unit: a year, range: [0, 87], recode: {88: 0},
    missing: {98: don't know, 99: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASDRVIST: {type: continuous, label: Urgent visits for asthma, unit: a year, range: [0, 87], recode: {88: 0},
    missing: {98: don't know, 99: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASRCHKUP: {type: continuous, label: Routine visits for asthma, unit: a year, range: [0, 87], recode: {88: 0},
    missing: {98: don't know, 99: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASACTLIM: {type: continuous, label: Days limited by asthma, unit: a year, range: [0, 365], recode: {888: 0},
    missing: {777: don't know, 999: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASYMPTOM: {type: ordinal, label: Asthma symptoms,
    levels: {8: never, 1: less than weekly, 2: once or twice a week, 3: most days, 4: daily, 5: all the time},
    missing: {7: don't know, 9: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASNOSLEP: {type: ordinal, label: Nights disturbed by asthma,
    levels: {8: none, 1: one or two, 2: three or four, 3: five, 4: six to ten, 5: more than ten},
    missing: {7: don't know, 9: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ASTHMED3: {type: ordinal, label: Days on an asthma preventer,
    levels: {8: none, 1: 1 to 14, 2: 15 to 24, 3: 25 to 30}, missing: {7: don't know, 9: refused}, blank: not asked,
    group: asthma, optional: true, exclude: 'redundant: a follow-up to another item'}
  ASINHALR: {type: ordinal, label: Uses of an inhaler,
    levels: {8: none, 1: 1 to 4, 2: 5 to 14, 3: 15 to 29, 4: 30 to 59, 5: 60 to 99, 6: 100 or more},
    missing: {7: don't know, 9: refused}, blank: not asked, group: asthma, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Arthritis management
  ARTTODAY: {type: ordinal, label: Can do despite arthritis,
    levels: {1: everything, 2: most things, 3: some things, 4: hardly anything}, missing: {7: don't know, 9: refused},
    blank: not asked, group: arthritis, optional: true, exclude: 'redundant: a follow-up to another item'}
  ARTHWGT: {type: nominal, label: Advised to lose weight for joints, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: arthritis, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ARTHEXER: {type: nominal, label: Advised to exercise for joints, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: arthritis, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  ARTHEDU: {type: nominal, label: Took an arthritis class, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: arthritis, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # HPV vaccination
  HPVADVC2: {type: nominal, label: HPV vaccine, levels: {2: no, 1: yes, 3: doctor refused},
    missing: {7: don't know, 9: refused}, aliases: [HPVADVC3, HPVADVC4], blank: not asked, group: hpv, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}
  HPVADSHT: {type: ordinal, label: HPV doses, levels: {1: one, 2: two, 3: all},
    missing: {7: don't know, 9: refused, 77: don't know, 99: refused}, blank: not asked, group: hpv, optional: true,
    exclude: 'irrelevant: screening or vaccination history'}

  # Chronic lung disease care
  COPDTEST: {type: nominal, label: Had a breathing test, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: lungs, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  COPDQOL: {type: nominal, label: Breathlessness affects life, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: lungs, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  COPDDOC: {type: nominal, label: Saw a doctor for breathlessness, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: lungs, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  COPDHOSP: {type: nominal, label: In hospital for lung disease, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: lungs, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  COPDMEDS: {type: continuous, label: Medicines for lung disease, unit: medicines, range: [0, 76], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: lungs, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Veterans' health
  VHCOMBAT: {type: nominal, label: Served in combat, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: veterans, optional: true, exclude: 'redundant: a follow-up to another item'}
  VHDRPTSD: {type: nominal, label: 'Depression, anxiety or PTSD', levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: veterans, optional: true,
    exclude: 'restates the outcome: nearly the same question'}
  VHDRTBI: {type: nominal, label: Traumatic brain injury, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: veterans, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  VHCOUNSL: {type: nominal, label: Had psychiatric counselling, levels: {4: no, 1: yes, 2: yes, 3: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: veterans, optional: true,
    exclude: 'restates the outcome: treatment for it'}
  VHTAKLIF: {type: nominal, label: Suicidal thoughts, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: veterans, optional: true, exclude: 'restates the outcome: a symptom of it'}
  VHSUICID: {type: nominal, label: Suicide attempt, levels: {4: no, 1: yes, 2: yes, 3: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: veterans, optional: true,
    exclude: 'restates the outcome: a symptom of it'}

  # Anxiety and depression
  ADPLEASR: {type: continuous, label: Days with little pleasure, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADDOWN: {type: continuous, label: Days feeling down, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADSLEEP: {type: continuous, label: Days with troubled sleep, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADENERGY: {type: continuous, label: Days with little energy, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADEAT1: {type: continuous, label: Days with poor appetite, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADFAIL: {type: continuous, label: Days feeling a failure, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADTHINK: {type: continuous, label: Days with poor concentration, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  ADMOVE: {type: continuous, label: Days slowed or restless, unit: of 14, range: [0, 14], recode: {88: 0},
    missing: {77: don't know, 99: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a symptom of it'}
  MISTMNT: {type: nominal, label: Treated for a mental condition, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: treatment for it'}
  ADANXEV: {type: nominal, label: Anxiety disorder, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: mood, optional: true,
    exclude: 'restates the outcome: a companion diagnosis, asked in the same words'}

  # Cognitive impairment
  CIMEMLOS: {type: nominal, label: Worsening memory, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    aliases: [CIMEMLO1], blank: not asked, group: memory, optional: true}
  CINOADLT: {type: continuous, label: Others at home with memory loss, unit: adults, range: [0, 6], recode: {8: 0},
    missing: {7: don't know, 9: refused}, blank: not asked, group: memory, optional: true,
    exclude: 'irrelevant: about someone else'}
  CIRBIAGE: {type: ordinal, label: Age of that person,
    levels: {1: 18 to 29, 2: 30s, 3: 40s, 4: 50s, 5: 60s, 6: 70s, 7: 80s, 8: 90 or over},
    missing: {77: don't know, 99: refused}, blank: not asked, group: memory, optional: true,
    exclude: 'irrelevant: about someone else'}
  CIHOWOFT: {type: ordinal, label: Gave up chores through memory loss,
    levels: {5: never, 4: rarely, 3: sometimes, 2: usually, 1: always}, missing: {7: don't know, 9: refused},
    blank: not asked, group: memory, optional: true, exclude: 'redundant: a follow-up to another item'}
  CIASSIST: {type: nominal, label: Help most needed,
    levels: {1: safety, 2: transport, 3: housework, 4: personal care, 5: something else, 6: none},
    missing: {7: don't know, 9: refused}, blank: not asked, group: memory, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  CIINTFER: {type: ordinal, label: Memory loss hinders work,
    levels: {5: never, 4: rarely, 3: sometimes, 2: usually, 1: always}, missing: {7: don't know, 9: refused},
    blank: not asked, group: memory, optional: true, exclude: 'redundant: a follow-up to another item'}
  CIFAMCAR: {type: ordinal, label: Cared for because of memory loss,
    levels: {5: never, 4: rarely, 3: sometimes, 2: usually, 1: always}, missing: {7: don't know, 9: refused},
    blank: not asked, group: memory, optional: true, exclude: 'redundant: a follow-up to another item'}
  CIHCPROF: {type: nominal, label: Discussed memory loss, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: memory, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  CIMEDS: {type: nominal, label: Treated for memory loss, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: memory, optional: true,
    exclude: 'redundant: a follow-up to another item'}
  CIDIAGAZ: {type: nominal, label: Dementia diagnosis, levels: {3: none, 1: Alzheimer's disease, 2: another dementia},
    missing: {7: don't know, 9: refused}, blank: not asked, group: memory, optional: true,
    exclude: 'redundant: a follow-up to another item'}

  # Social context
  SCNTMONY: {type: ordinal, label: Worried about rent,
    levels: {5: never, 4: rarely, 3: sometimes, 2: usually, 1: always},
    missing: {7: don't know, 8: does not apply, 9: refused}, aliases: [SCNTMNY1], blank: not asked, group: social,
    optional: true}
  SCNTMEAL: {type: ordinal, label: Worried about buying food,
    levels: {5: never, 4: rarely, 3: sometimes, 2: usually, 1: always},
    missing: {7: don't know, 8: does not apply, 9: refused}, aliases: [SCNTMEL1], blank: not asked, group: social,
    optional: true}
  SCNTPAID: {type: nominal, label: How paid, levels: {1: salary, 2: by the hour, 3: by the job, 4: another way},
    missing: {7: don't know, 9: refused}, blank: not asked, group: social, optional: true,
    exclude: 'redundant: a detail of employment'}
  SCNTWRK1: {type: continuous, label: Hours worked, unit: a week, range: [0, 96], recode: {98: 0},
    missing: {97: don't know, 99: refused}, blank: not asked, group: social, optional: true,
    exclude: 'redundant: a detail of employment'}
  SCNTLPAD: {type: nominal, label: How last paid, levels: {1: salary, 2: by the hour, 3: by the job, 4: another way},
    missing: {7: don't know, 9: refused}, blank: not asked, group: social, optional: true,
    exclude: 'redundant: a detail of employment'}
  SCNTLWK1: {type: continuous, label: Hours last worked, unit: a week, range: [0, 96], recode: {98: 0},
    missing: {97: don't know, 99: refused}, blank: not asked, group: social, optional: true,
    exclude: 'redundant: a detail of employment'}

  # Support and satisfaction
  EMTSUPRT: {type: ordinal, label: Gets emotional support,
    levels: {1: always, 2: usually, 3: sometimes, 4: rarely, 5: never}, missing: {7: don't know, 9: refused},
    blank: not asked, group: support, optional: true}
  LSATISFY: {type: ordinal, label: Satisfaction with life,
    levels: {1: very satisfied, 2: satisfied, 3: dissatisfied, 4: very dissatisfied},
    missing: {7: don't know, 9: refused}, blank: not asked, group: support, optional: true,
    exclude: 'restates the outcome: a symptom of it'}

  # Adverse childhood experiences
  ACEDEPRS: {type: nominal, label: Grew up with someone mentally ill, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEDRINK: {type: nominal, label: Grew up with a problem drinker, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEDRUGS: {type: nominal, label: Grew up with a drug user, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEPRISN: {type: nominal, label: Grew up with someone jailed, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEDIVRC: {type: nominal, label: Parents separated, levels: {2: no, 1: yes, 8: never married},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEPUNCH: {type: ordinal, label: Parents hit each other, levels: {1: never, 2: once, 3: more than once},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEHURT: {type: ordinal, label: Hurt by a parent, levels: {1: never, 2: once, 3: more than once},
    missing: {7: don't know, 9: refused}, aliases: [ACEHURT1], blank: not asked, group: childhood, optional: true}
  ACESWEAR: {type: ordinal, label: Sworn at by a parent, levels: {1: never, 2: once, 3: more than once},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACETOUCH: {type: ordinal, label: Touched sexually as a child, levels: {1: never, 2: once, 3: more than once},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACETTHEM: {type: ordinal, label: Made to touch someone as a child, levels: {1: never, 2: once, 3: more than once},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEHVSEX: {type: ordinal, label: Forced into sex as a child, levels: {1: never, 2: once, 3: more than once},
    missing: {7: don't know, 9: refused}, blank: not asked, group: childhood, optional: true}
  ACEADSAF: {type: ordinal, label: Had a protective adult,
    levels: {5: always, 4: mostly, 3: sometimes, 2: seldom, 1: never}, missing: {7: don't know, 9: refused},
    blank: not asked, group: childhood, optional: true}
  ACEADNED: {type: ordinal, label: Had basic needs met as a child,
    levels: {5: always, 4: mostly, 3: sometimes, 2: seldom, 1: never}, missing: {7: don't know, 9: refused},
    blank: not asked, group: childhood, optional: true}

  # A child in the household
  RCSGENDR: {type: nominal, label: Child's sex, levels: {1: boy, 2: girl}, missing: {7: don't know, 9: refused},
    blank: not asked, group: child, optional: true, exclude: 'irrelevant: about someone else'}
  RCHISLAT: {type: nominal, label: Child is Hispanic, levels: {2: no, 1: yes}, missing: {7: don't know, 9: refused},
    blank: not asked, group: child, optional: true, exclude: 'irrelevant: about someone else'}
  RCSBRACE: {type: nominal, label: Child's race,
    levels: {1: White, 2: Black, 3: Asian, 4: Pacific Islander, 5: American Indian, 6: another race},
    missing: {7: don't know, 9: refused}, blank: not asked, group: child, optional: true,
    exclude: 'irrelevant: about someone else'}
  RCSRLTN2: {type: nominal, label: Relation to the child,
    levels: {1: parent, 2: grandparent, 3: guardian, 4: sibling, 5: other relative, 6: unrelated},
    missing: {7: don't know, 9: refused}, blank: not asked, group: child, optional: true,
    exclude: 'irrelevant: about someone else'}
  CASTHDX2: {type: nominal, label: Child ever had asthma, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: child, optional: true,
    exclude: 'irrelevant: about someone else'}
  CASTHNO2: {type: nominal, label: Child still has asthma, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: child, optional: true,
    exclude: 'irrelevant: about someone else'}
  FLUSHCH2: {type: nominal, label: Child had a flu vaccine, levels: {2: no, 1: yes},
    missing: {7: don't know, 9: refused}, blank: not asked, group: child, optional: true,
    exclude: 'irrelevant: about someone else'}
  CHIMRCVE: {type: nominal, label: Where the child was vaccinated,
    levels: {1: doctor's office, 2: health department, 3: other clinic, 4: community centre, 5: store, 6: hospital,
      7: emergency room, 8: workplace, 9: elsewhere, 10: Canada or Mexico, 11: school},
    missing: {77: don't know, 99: refused}, blank: not asked, group: child, optional: true,
    exclude: 'irrelevant: about someone else'}

groups:
  status: {label: Health status}
  access: {label: Access to care}
  conditions: {label: Chronic conditions}
  tobacco: {label: Tobacco}
  people: {label: Demographics}
  diet: {label: Fruit and vegetables}
  exercise: {label: Exercise}
  disability: {label: Disability}
  joints: {label: Arthritis burden}
  prevention: {label: Safety and immunisation}
  alcohol: {label: Alcohol}
  screening: {label: Cancer screening}
  prediabetes: {label: Pre-diabetes}
  diabetes: {label: Diabetes care}
  symptoms: {label: 'Healthy days: symptoms'}
  drinks: {label: Sugary drinks}
  planning: {label: Family planning}
  sleep: {label: Inadequate sleep}
  heart: {label: Cardiovascular care}
  pressure: {label: Controlling blood pressure}
  signs: {label: Signs of heart attack and stroke}
  quitting: {label: Stopping smoking}
  asthma: {label: Asthma history}
  arthritis: {label: Arthritis management}
  hpv: {label: HPV vaccination}
  lungs: {label: Chronic lung disease care}
  veterans: {label: Veterans' health}
  mood: {label: Anxiety and depression}
  memory: {label: Cognitive impairment}
  social: {label: Social context}
  support: {label: Support and satisfaction}
  childhood: {label: Adverse childhood experiences}
  child: {label: A child in the household}

# Columns that are never read, by reason.
unused:
  calculated: [CRACEASC, _CRACE, _RFHLTH, _HCVU651, _RFHYPE5, _CHOLCHK, _RFCHOL, _LTASTH1, _CASTHM1, _ASTHMS1,
    _DRDXAR1, _SMOKER3, _RFSMOK3, MRACEORG, MRACEASC, _PRACE, _MRACE, RACE2, _RACEG2, _RACE_G, _CNRACE, _CNRACEC,
    _AGE65YR, _AGE_G, HTIN4, HTM4, WTKG3, _BMI5CAT, _RFBMI5, _CHLDCNT, _EDUCAG, _INCOMG, FTJUDA1_, FRUTDA1_, BEANDAY_,
    GRENDAY_, ORNGDAY_, VEGEDA1_, _MISFRTN, _MISVEGN, _FRTRESP, _VEGRESP, _FRUTSUM, _VEGESUM, _FRT16, _VEG23,
    _FRUITEX, _VEGETEX, _TOTINDA, METVAL1_, METVAL2_, MAXVO2_, FC60_, ACTINT1_, ACTINT2_, PADUR1_, PADUR2_, PAFREQ1_,
    PAFREQ2_, _MINACT1, _MINACT2, STRFREQ_, PAMISS_, PAMIN1_, PAMIN2_, PAMIN_, PAVIGM1_, PAVIGM2_, PAVIGMN_, _PACAT,
    _PAINDEX, _PA150R1, _PA300R1, _PA3002L, _PASTRNG, _PAREC, _PASTAER, _RFSEAT2, _RFSEAT3, _FLSHOT5, _PNEUMO2,
    DRNKANY5, DROCDY3_, _RFBING5, _DRNKDY4, _DRNKMO4, _RFDRHV4, _RFDRMN4, _RFDRWM4, _AIDTST3, ACTIN11_, ACTIN12_,
    ACTIN13_, ACTIN21_, ACTIN22_, ACTIN23_, DRNKANY6, DROCDY4_, FC601_, FRNCHDA_, FRUTDA2_, FTJUDA2_, GRENDA1_,
    LCSLAST_, LCSNUMC_, MAXVO21_, METVL11_, METVL12_, METVL21_, METVL22_, PA1MIN_, PA1VIGM_, PA2MIN_, PA2VIGM_,
    PA3MIN_, PA3VIGM_, PAMIN11_, PAMIN12_, PAMIN13_, PAMIN21_, PAMIN22_, PAMIN23_, PAMISS1_, PAMISS2_, PAMISS3_,
    PAVIG11_, PAVIG12_, PAVIG13_, PAVIG21_, PAVIG22_, PAVIG23_, POTADA1_, VEGEDA2_, _AIDTST4, _ALTETH2, _ALTETH3,
    _CHISPNC, _CHOLCH1, _CHOLCH2, _CHOLCH3, _CLNSCP1, _CLNSCP2, _CLNSCPY, _COL10YR, _CPRACE, _CPRACE1, _CPRACE2,
    _CRACE1, _CRACE2, _CRCREC, _CRCREC1, _CRCREC2, _CRCREC3, _CRVSCRN, _CURECI1, _CURECI2, _CURECI3, _CURECIG,
    _DENVST2, _DENVST3, _DRDXAR2, _DRDXAR3, _DRNKDRV, _DRNKWEK, _DRNKWK1, _DRNKWK2, _DRNKWK3, _ECIGSTS, _EXTETH2,
    _EXTETH3, _FLSHOT6, _FLSHOT7, _FOBTFS, _FRT16A, _FRTLT1, _FRTLT1A, _FRTRES1, _FRUITE1, _FRUTSU1, _FS5YR, _HADCOLN,
    _HADSIGM, _HCVU652, _HCVU653, _HCVU654, _HFOB3YR, _HISPANC, _HLTHPL1, _HLTHPL2, _HLTHPLN, _HPV5YR1, _INCOMG1,
    _LCSAGE, _LCSCTSN, _LCSELIG, _LCSPSTF, _LCSREC, _LCSSMKG, _LCSYQTS, _LCSYSMK, _LMTACT1, _LMTACT2, _LMTACT3,
    _LMTSCL1, _LMTWRK1, _LMTWRK2, _LMTWRK3, _MAM402Y, _MAM5021, _MAM5022, _MAM5023, _MAM502Y, _MENT14D, _METSTAT,
    _MICHD, _MINAC11, _MINAC12, _MINAC21, _MINAC22, _MISFRT1, _MISVEG1, _MRACE1, _MRACE2, _PA150R2, _PA150R3,
    _PA150R4, _PA30021, _PA30022, _PA30023, _PA300R2, _PA300R3, _PA300R4, _PACAT1, _PACAT2, _PACAT3, _PACKDAY,
    _PACKYRS, _PAINDX1, _PAINDX2, _PAINDX3, _PAPHPV1, _PAREC1, _PAREC2, _PAREC3, _PASTAE1, _PASTAE2, _PASTAE3,
    _PHYS14D, _PNEUMO3, _PRACE1, _PRACE2, _RACE, _RACE1, _RACEG21, _RACEG22, _RACEPR1, _RACEPRV, _RACE_G1, _RFBING6,
    _RFBLDS2, _RFBLDS3, _RFBLDS4, _RFBLDS5, _RFBLDS6, _RFCHOL1, _RFCHOL2, _RFCHOL3, _RFDRHV5, _RFDRHV6, _RFDRHV7,
    _RFDRHV8, _RFDRHV9, _RFHYPE6, _RFMAM21, _RFMAM22, _RFMAM23, _RFMAM2Y, _RFPAP32, _RFPAP33, _RFPAP34, _RFPAP35,
    _RFPAP37, _RFPSA21, _RFPSA22, _RFPSA23, _RFSIGM2, _SBONTI1, _SBONTI2, _SBONTIM, _SEX, _SGMS101, _SGMS102,
    _SGMS10Y, _SGMSCP1, _SGMSCP2, _SGMSCPY, _SMOKGRP, _STOLDN1, _STOLDN2, _STOLDNA, _URBSTAT, _VEG23A, _VEGESU1,
    _VEGETE1, _VEGLT1, _VEGLT1A, _VEGRES1, _VIRCOL1, _VIRCOL2, _VIRCOLN, _YRSQUIT, _YRSSMOK]
  interview record or weighting: [_GEOSTR, _DENSTR2, PRECALL, REPNUM, REPDEPTH, FMONTH, IDATE, IMONTH, IDAY, IYEAR,
    INTVID, DISPCODE, SEQNO, NATTMPTS, NRECSEL, NRECSTR, CTELENUM, CELLFON, PVTRESID, NUMADULT, NUMMEN, NUMWOMEN,
    CALLBACK, ADLTCHLD, CTELNUM1, CELLFON2, CADULT, PVTRESD2, CSTATE, RSPSTATE, LANDLINE, PCTCELL, QSTVER, QSTLANG,
    _STRWT, _RAW, _WT2, _RAWRAKE, _WT2RAKE, _REGION, _IMPAGE, _IMPRACE, _IMPNPH, O_STATE, _RAWCH, _WT2CH, CHILDAGE,
    _CLCPM01, _CLCPM02, _CLCPM03, _CLCPM04, _CLCPM05, _CLLCPWT, _LLCPM01, _LLCPM02, _LLCPM03, _LLCPM04, _LLCPM05,
    _LLCPM06, _LLCPM07, _LLCPM08, _LLCPM09, _LLCPM10, _LLCPM11, _LLCPM12, CADULT1, CCLGHOUS, CELLFON3, CELLFON4,
    CELLFON5, CELLSEX, CELLSEX1, CELLSEX2, CELLSEX3, CELPHON1, CELPHONE, CELSXBRT, COLGHOUS, COLGSEX, COLGSEX1,
    CPDEMO1A, CPDEMO1B, CPDEMO1C, CSTATE1, CTELENM1, HHADULT, ICFQSTVR, LADULT, LADULT1, LANDSEX, LANDSEX1, LANDSEX2,
    LANDSEX3, LNDSXBRT, PVTRESD1, PVTRESD3, RESPSLC1, RESPSLCT, SAFETIME, STATERE1, STATERES, _DUALCOR, _DUALUSE,
    _IMPCAGE, _IMPCRAC, _IMPCSEX, _IMPEDUC, _IMPHOME, _IMPMRTL, _LLCPWT2]
  a date or a code for a place or race: [MRACE, CTYCODE1, HIVTSTD3, RCSBIRTH, RCSRACE, RCVFVCH4, FLSHTMY2, FLSHTMY3]
  asked of nobody in 2011: [VIDFCLT3, VIREDIF3, VIPRFVS3, VINOCRE3, VIEYEXM3, VIINSUR3, VICTRCT3, VIGLUMA3, VIMACDG3,
    WRKHCF1, DIRCONT1, DRHPAD1, HAVHPAD, SHSNWRK1, SHSNHOM1, SHSRIDEV, SHSINPUB, SHSHOMES, SHSVHICL, SHSALOW1,
    TNSARCV, TNSARCNT, TNSASHT1, GPWELPR3, GP3DYWTR, GP3DYFD1, GP3DYPRS, GPBATRAD, GPFLSLIT, GPEMRCM1, GPEMRIN1,
    GPVACPL1, GPMNDEVC, GPNOTEV1, RRCLASS2, RRCOGNT2, RRATWRK2, RRHCARE3, RRPHYSM2, RREMTSM2, WHRTST9, HIVRDTS2]
