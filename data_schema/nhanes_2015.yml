# A selection of questionnaire items, with short labels of this book's own. Gates follow the codebook's skip targets;
# those that it routes through check items are left for the study to detect.
format: 1
title: Change in health over a year, among US adults in 2015-16
id: SEQN
tables:
  [DEMO_I.xpt.gz, HUQ_I.xpt.gz, HSQ_I.xpt.gz, MCQ_I.xpt.gz, DIQ_I.xpt.gz, BPQ_I.xpt.gz, DPQ_I.xpt.gz,
   PFQ_I.xpt.gz, DLQ_I.xpt.gz, SLQ_I.xpt.gz, SMQ_I.xpt.gz, PAQ_I.xpt.gz, WHQ_I.xpt.gz, HIQ_I.xpt.gz,
   KIQ_U_I.xpt.gz, CDQ_I.xpt.gz, RXQASA_I.xpt.gz]
outcome:
  column: HUQ020
  label: Health compared with a year ago
  classes: {worse: [2], about the same: [3], better: [1]}
  missing: {7: refused, 9: don't know}
design: {weight: WTINT2YR, stratum: SDMVSTRA, cluster: SDMVPSU}

eligibility:
  - {reason: Under 20, keep_if: {RIDAGEYR: {at_least: 20}}}

variables:
  RIAGENDR: {type: nominal, label: Sex, levels: {1: male, 2: female}}
  RIDAGEYR: {type: continuous, label: Age}
  RIDRETH3:
    type: nominal
    label: Race and ethnicity
    levels: {1: Mexican American, 2: other Hispanic, 3: White, 4: Black, 6: Asian, 7: other}
  DMDEDUC2:
    type: ordinal
    label: Education
    levels: {1: under 9th grade, 2: 9th to 11th grade, 3: high school, 4: some college, 5: degree}
    missing: &codes_7_9 {7: refused, 9: don't know}
  DMDMARTL:
    type: nominal
    label: Marital status
    levels: {1: married, 2: widowed, 3: divorced, 4: separated, 5: never married, 6: cohabiting}
    missing: &codes_77_99 {77: refused, 99: don't know}
  INDFMPIR: {type: continuous, label: Income relative to poverty line}

  HUQ010:
    type: ordinal
    label: General health
    levels: {1: excellent, 2: very good, 3: good, 4: fair, 5: poor}
    missing: *codes_7_9
  HUQ030: {type: nominal, label: Has a usual place of care, levels: {1: one, 2: none, 3: several}, missing: *codes_7_9}
  HUQ041:
    type: nominal
    label: Usual place of care
    levels: {1: clinic, 2: doctor's office, 3: emergency room, 4: outpatients, 5: other, 6: no main one}
    missing: *codes_77_99
    asked_if: {HUQ030: [1, 3]}
  HUQ051:
    type: ordinal
    label: Health care visits last year
    levels: {0: 0, 1: 1, 2: 2 to 3, 3: 4 to 5, 4: 6 to 7, 5: 8 to 9, 6: 10 to 12, 7: 13 to 15, 8: 16 or more}
    missing: *codes_77_99
  HUQ071: {type: nominal, label: Hospital stay last year, levels: &yes_no {2: no, 1: yes}, missing: *codes_7_9}
  HUD080:
    type: continuous
    label: Number of hospital stays
    missing: &codes_77777_99999 {77777: refused, 99999: don't know}
    asked_if: {HUQ071: [1]}
  HUQ090: {type: nominal, label: Saw a mental health professional, levels: *yes_no, missing: *codes_7_9}

  HSQ500: {type: nominal, label: Recent cold, levels: *yes_no, missing: *codes_7_9}
  HSQ510: {type: nominal, label: Recent stomach illness, levels: *yes_no, missing: *codes_7_9}
  HSQ520: {type: nominal, label: Recent flu or chest infection, levels: *yes_no, missing: *codes_7_9}
  HSQ571: {type: nominal, label: Gave blood last year, levels: *yes_no, missing: *codes_7_9}
  HSQ580: {type: continuous, label: Months since giving blood, missing: *codes_77_99, asked_if: {HSQ571: [1]}}

  MCQ010: {type: nominal, label: Ever had asthma, levels: *yes_no, missing: *codes_7_9}
  MCQ025: {type: continuous, label: Age at first asthma, missing: *codes_77777_99999, asked_if: {MCQ010: [1]}}
  MCQ035: {type: nominal, label: Still has asthma, levels: *yes_no, missing: *codes_7_9, asked_if: {MCQ010: [1]}}
  MCQ040: {type: nominal, label: Asthma attack last year, levels: *yes_no, missing: *codes_7_9, asked_if: {MCQ035: [1]}}
  MCQ050:
    type: nominal
    label: Emergency visit for asthma
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {MCQ035: [1]}
  MCQ053: {type: nominal, label: Treated for anaemia, levels: *yes_no, missing: *codes_7_9}
  MCQ080: {type: nominal, label: Told overweight, levels: *yes_no, missing: *codes_7_9}
  MCQ092: {type: nominal, label: Ever had a transfusion, levels: *yes_no, missing: *codes_7_9}
  MCD093:
    type: ordinal
    label: When transfused
    levels: {1: before 1972, 2: 1972 to 1991, 3: since 1992}
    missing: *codes_7_9
    asked_if: {MCQ092: [1]}
  MCQ160A: {type: nominal, label: Arthritis, levels: *yes_no, missing: *codes_7_9}
  MCQ195:
    type: nominal
    label: Kind of arthritis
    levels: {1: osteoarthritis, 2: rheumatoid, 3: psoriatic, 4: other}
    missing: *codes_7_9
  MCQ160N: {type: nominal, label: Gout, levels: *yes_no, missing: *codes_7_9}
  MCQ160B: {type: nominal, label: Heart failure, levels: *yes_no, missing: *codes_7_9}
  MCQ160C: {type: nominal, label: Coronary disease, levels: *yes_no, missing: *codes_7_9}
  MCQ160D: {type: nominal, label: Angina, levels: *yes_no, missing: *codes_7_9}
  MCQ160E: {type: nominal, label: Heart attack, levels: *yes_no, missing: *codes_7_9}
  MCQ160F: {type: nominal, label: Stroke, levels: *yes_no, missing: *codes_7_9}
  MCQ160G: {type: nominal, label: Emphysema, levels: *yes_no, missing: *codes_7_9}
  MCQ160M: {type: nominal, label: Ever had a thyroid problem, levels: *yes_no, missing: *codes_7_9}
  MCQ170M:
    type: nominal
    label: Still has a thyroid problem
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {MCQ160M: [1]}
  MCQ160K: {type: nominal, label: Ever had chronic bronchitis, levels: *yes_no, missing: *codes_7_9}
  MCQ170K: {type: nominal, label: Still has chronic bronchitis, levels: *yes_no, missing: *codes_7_9}
  MCQ160L: {type: nominal, label: Ever had liver disease, levels: *yes_no, missing: *codes_7_9}
  MCQ170L:
    type: nominal
    label: Still has liver disease
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {MCQ160L: [1]}
  MCQ160O: {type: nominal, label: Obstructive lung disease, levels: *yes_no, missing: *codes_7_9}
  MCQ220: {type: nominal, label: Ever had cancer, levels: *yes_no, missing: *codes_7_9}

  DIQ010: {type: nominal, label: Diabetes, levels: {1: yes, 2: no, 3: borderline}, missing: *codes_7_9}
  DIQ160: {type: nominal, label: Prediabetes, levels: *yes_no, missing: *codes_7_9}
  DIQ172: {type: nominal, label: Feels at risk of diabetes, levels: *yes_no, missing: *codes_7_9}
  DIQ050: {type: nominal, label: Takes insulin, levels: *yes_no, missing: *codes_7_9}
  DIQ230:
    type: ordinal
    label: Last saw a diabetes specialist
    levels: {1: within 1 year, 2: 1 to 2 years ago, 3: 2 to 5 years ago, 4: longer ago, 5: never}
    missing: *codes_7_9
    asked_if: {DIQ010: [1]}
  DIQ240: {type: nominal, label: Has one diabetes doctor, levels: *yes_no, missing: *codes_7_9, asked_if: {DIQ010: [1]}}
  DID250:
    type: continuous
    label: Visits to the diabetes doctor
    missing: &codes_7777_9999 {7777: refused, 9999: don't know}
    asked_if: {DIQ240: [1]}
  DIQ275: {type: nominal, label: HbA1c checked last year, levels: *yes_no, missing: *codes_7_9, asked_if: {DIQ010: [1]}}
  DIQ080: {type: nominal, label: Diabetic eye disease, levels: *yes_no, missing: *codes_7_9, asked_if: {DIQ010: [1]}}

  BPQ020: {type: nominal, label: Ever had high blood pressure, levels: *yes_no, missing: *codes_7_9}
  BPQ030:
    type: nominal
    label: High pressure more than once
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {BPQ020: [1]}
  BPD035:
    type: continuous
    label: Age at first high pressure
    missing: &codes_777_999 {777: refused, 999: don't know}
    asked_if: {BPQ020: [1]}
  BPQ040A:
    type: nominal
    label: Prescribed pressure drugs
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {BPQ020: [1]}
  BPQ050A: {type: nominal, label: Takes pressure drugs, levels: *yes_no, missing: *codes_7_9, asked_if: {BPQ040A: [1]}}
  BPQ080: {type: nominal, label: High cholesterol, levels: *yes_no, missing: *codes_7_9}
  BPQ090D: {type: nominal, label: Prescribed cholesterol drugs, levels: *yes_no, missing: *codes_7_9}
  BPQ100D:
    type: nominal
    label: Takes cholesterol drugs
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {BPQ090D: [1]}

  DPQ010:
    type: ordinal
    label: Loss of interest
    levels: &days {0: never, 1: some days, 2: most days, 3: nearly every day}
    missing: *codes_7_9
  DPQ020: {type: ordinal, label: Low mood, levels: *days, missing: *codes_7_9}
  DPQ030: {type: ordinal, label: Poor sleep, levels: *days, missing: *codes_7_9}
  DPQ040: {type: ordinal, label: Tiredness, levels: *days, missing: *codes_7_9}
  DPQ050: {type: ordinal, label: Appetite problems, levels: *days, missing: *codes_7_9}
  DPQ060: {type: ordinal, label: Low self-worth, levels: *days, missing: *codes_7_9}
  DPQ070: {type: ordinal, label: Poor concentration, levels: *days, missing: *codes_7_9}
  DPQ080: {type: ordinal, label: Slowness or restlessness, levels: *days, missing: *codes_7_9}
  DPQ090: {type: ordinal, label: Thoughts of death, levels: *days, missing: *codes_7_9}

  PFQ049: {type: nominal, label: Too limited to work, levels: *yes_no, missing: *codes_7_9}
  PFQ051: {type: nominal, label: Limited in work, levels: *yes_no, missing: *codes_7_9}
  PFQ054: {type: nominal, label: Needs a walking aid, levels: *yes_no, missing: *codes_7_9}
  PFQ057: {type: nominal, label: Memory problems, levels: *yes_no, missing: *codes_7_9}
  PFQ061B:
    type: nominal
    label: Difficulty walking a quarter mile
    levels: &difficulty {1: none, 2: some, 3: much, 4: unable, 5: does not do it}
    missing: *codes_7_9
  PFQ061C: {type: nominal, label: Difficulty with ten steps, levels: *difficulty, missing: *codes_7_9}
  PFQ061F: {type: nominal, label: Difficulty with chores, levels: *difficulty, missing: *codes_7_9}
  PFQ061M: {type: nominal, label: Difficulty standing for long, levels: *difficulty, missing: *codes_7_9}
  PFQ061R: {type: nominal, label: Difficulty with social events, levels: *difficulty, missing: *codes_7_9}

  DLQ010: {type: nominal, label: Serious difficulty hearing, levels: *yes_no, missing: *codes_7_9}
  DLQ020: {type: nominal, label: Serious difficulty seeing, levels: *yes_no, missing: *codes_7_9}
  DLQ040: {type: nominal, label: Serious difficulty concentrating, levels: *yes_no, missing: *codes_7_9}
  DLQ050: {type: nominal, label: Serious difficulty walking, levels: *yes_no, missing: *codes_7_9}
  DLQ060: {type: nominal, label: Difficulty dressing or bathing, levels: *yes_no, missing: *codes_7_9}
  DLQ080: {type: nominal, label: Difficulty with errands, levels: *yes_no, missing: *codes_7_9}

  SLQ050: {type: nominal, label: Reported trouble sleeping, levels: *yes_no, missing: *codes_7_9}

  SMQ020: {type: nominal, label: Ever smoked, levels: *yes_no, missing: *codes_7_9}
  SMD030: {type: continuous, label: Age at first smoking, missing: *codes_777_999, asked_if: {SMQ020: [1]}}
  SMQ040:
    type: nominal
    label: Smokes now
    levels: {1: every day, 2: some days, 3: not at all}
    missing: *codes_7_9
    asked_if: {SMQ020: [1]}
  SMD057: {type: continuous, label: Cigarettes a day on quitting, missing: *codes_777_999, asked_if: {SMQ040: [3]}}
  SMD650: {type: continuous, label: Cigarettes a day now, missing: *codes_777_999, asked_if: {SMQ040: [1, 2]}}
  SMQ670: {type: nominal, label: Tried to quit, levels: *yes_no, missing: *codes_7_9, asked_if: {SMQ040: [1, 2]}}

  PAQ605: {type: nominal, label: Vigorous work, levels: *yes_no, missing: *codes_7_9}
  PAQ610: {type: continuous, label: Days of vigorous work, missing: *codes_77_99, asked_if: {PAQ605: [1]}}
  PAD615: {type: continuous, label: Minutes of vigorous work, missing: *codes_7777_9999, asked_if: {PAQ605: [1]}}
  PAQ620: {type: nominal, label: Moderate work, levels: *yes_no, missing: *codes_7_9}
  PAQ625: {type: continuous, label: Days of moderate work, missing: *codes_77_99, asked_if: {PAQ620: [1]}}
  PAD630: {type: continuous, label: Minutes of moderate work, missing: *codes_7777_9999, asked_if: {PAQ620: [1]}}
  PAQ635: {type: nominal, label: Walks or cycles to places, levels: *yes_no, missing: *codes_7_9}
  PAQ640: {type: continuous, label: Days walking or cycling, missing: *codes_77_99, asked_if: {PAQ635: [1]}}
  PAD645: {type: continuous, label: Minutes walking or cycling, missing: *codes_7777_9999, asked_if: {PAQ635: [1]}}
  PAQ650: {type: nominal, label: Vigorous exercise, levels: *yes_no, missing: *codes_7_9}
  PAQ655: {type: continuous, label: Days of vigorous exercise, missing: *codes_77_99, asked_if: {PAQ650: [1]}}
  PAD660: {type: continuous, label: Minutes of vigorous exercise, missing: *codes_7777_9999, asked_if: {PAQ650: [1]}}
  PAQ665: {type: nominal, label: Moderate exercise, levels: *yes_no, missing: *codes_7_9}
  PAQ670: {type: continuous, label: Days of moderate exercise, missing: *codes_77_99, asked_if: {PAQ665: [1]}}
  PAD675: {type: continuous, label: Minutes of moderate exercise, missing: *codes_7777_9999, asked_if: {PAQ665: [1]}}
  PAD680: {type: continuous, label: Minutes sitting, missing: *codes_7777_9999}

  WHD020: {type: continuous, label: Weight in pounds, missing: *codes_7777_9999}
  WHQ030:
    type: nominal
    label: View of own weight
    levels: {1: overweight, 2: underweight, 3: about right}
    missing: *codes_7_9
  WHQ040: {type: nominal, label: Would like to weigh, levels: {1: more, 2: less, 3: the same}, missing: *codes_7_9}
  WHD050: {type: continuous, label: Weight a year ago, missing: *codes_7777_9999}

  HIQ011: {type: nominal, label: Has health insurance, levels: *yes_no, missing: *codes_7_9}
  HIQ270:
    type: nominal
    label: Insurance covers prescriptions
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {HIQ011: [1]}
  HIQ210:
    type: nominal
    label: Gap in insurance last year
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {HIQ011: [1]}

  KIQ022: {type: nominal, label: Weak kidneys, levels: *yes_no, missing: *codes_7_9}
  KIQ025: {type: nominal, label: Dialysis last year, levels: *yes_no, missing: *codes_7_9, asked_if: {KIQ022: [1]}}
  KIQ026: {type: nominal, label: Kidney stones, levels: *yes_no, missing: *codes_7_9}
  KIQ005:
    type: ordinal
    label: Urine leakage
    levels: {1: never, 2: under monthly, 3: monthly, 4: weekly, 5: daily}
    missing: *codes_7_9
  KIQ010:
    type: ordinal
    label: Amount leaked
    levels: {1: drops, 2: splashes, 3: more}
    missing: *codes_7_9
    asked_if: {KIQ005: [2, 3, 4, 5]}

  CDQ001: {type: nominal, label: Ever had chest pain, levels: *yes_no, missing: *codes_7_9}
  CDQ002:
    type: nominal
    label: Chest pain uphill
    levels: {1: yes, 2: no, 3: never walks uphill}
    missing: *codes_7_9
    asked_if: {CDQ001: [1]}
  CDQ003:
    type: nominal
    label: Chest pain on the level
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {CDQ002: [1, 3]}
  CDQ008:
    type: nominal
    label: "Long, severe chest pain"
    levels: *yes_no
    missing: *codes_7_9
    asked_if: {CDQ001: [1]}
  CDQ010: {type: nominal, label: Breathless on stairs, levels: *yes_no, missing: *codes_7_9}

  RXQ510: {type: nominal, label: Advised to take aspirin, levels: *yes_no, missing: *codes_7_9}
  RXQ515:
    type: nominal
    label: Takes the advised aspirin
    levels: {1: yes, 2: no, 3: sometimes, 4: stopped}
    missing: &codes_9 {9: don't know}
    asked_if: {RXQ510: [1]}
