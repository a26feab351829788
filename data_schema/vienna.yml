# Routine blood tests on the day of a blood culture. The published dictionary swaps the units of MCV and MCH,
# and gives haemoglobin in G/L; the units here are those that fit the values.
format: 1
title: Suspected bacteraemia at Vienna General Hospital
id: ID
outcome:
  column: BloodCulture
  label: Bacteraemia
  classes: {no bacteraemia: [no], bacteraemia: [yes]}

groups:
  white: {label: White cells and inflammation}
  red: {label: Red cells}
  clotting: {label: Platelets and clotting}
  kidney: {label: Kidney and electrolytes}
  liver: {label: Liver}
  metabolism: {label: Pancreas and metabolism}
  patient: {label: Patient}

variables:
  AGE: {type: continuous, label: Age, unit: years, group: patient}
  SEX: {type: nominal, label: Sex, levels: {1: male, 2: female}, group: patient}

  CRP: {type: continuous, label: C-reactive protein, unit: mg/dL, group: white}
  WBC: {type: continuous, label: White cell count, unit: 10⁹/L, transform: log1p, group: white}
  NEUR: {type: continuous, label: Neutrophil share, unit: "%", group: white}
  LYM: {type: continuous, label: Lymphocytes, unit: 10⁹/L, transform: log1p, group: white}
  MONO: {type: continuous, label: Monocytes, unit: 10⁹/L, transform: log1p, group: white}
  EOS: {type: continuous, label: Eosinophils, unit: 10⁹/L, transform: log1p, group: white}
  BASO: {type: continuous, label: Basophils, unit: 10⁹/L, transform: log1p, group: white}
  NEU: {type: continuous, label: Neutrophils, unit: 10⁹/L, transform: log1p, group: white}
  LYMR: {type: continuous, label: Lymphocyte share, unit: "%", transform: log1p, group: white}
  MONOR: {type: continuous, label: Monocyte share, unit: "%", transform: log1p, group: white}
  EOSR: {type: continuous, label: Eosinophil share, unit: "%", transform: log1p, group: white}
  BASOR: {type: continuous, label: Basophil share, unit: "%", transform: log1p, group: white}

  HGB: {type: continuous, label: Haemoglobin, unit: g/dL, group: red}
  MCV: {type: continuous, label: Mean cell volume, unit: fL, group: red}
  MCHC: {type: continuous, label: Cell haemoglobin concentration, unit: g/dL, group: red}
  RDW: {type: continuous, label: Red cell distribution width, unit: "%", group: red}
  MCH: {type: continuous, label: Mean cell haemoglobin, unit: pg, group: red}
  HCT: {type: continuous, label: Haematocrit, unit: "%", range: [5, 75], group: red}
  RBC: {type: continuous, label: Red cell count, unit: 10¹²/L, group: red}

  PLT: {type: continuous, label: Platelets, unit: 10⁹/L, group: clotting}
  MPV: {type: continuous, label: Mean platelet volume, unit: fL, group: clotting}
  PDW: {type: continuous, label: Platelet distribution width, unit: "%", group: clotting}
  NT: {type: continuous, label: Normotest, unit: "%", group: clotting}
  APTT: {type: continuous, label: Partial thromboplastin time, unit: s, transform: log, group: clotting}
  FIB: {type: continuous, label: Fibrinogen, unit: mg/dL, group: clotting}

  CREA: {type: continuous, label: Creatinine, unit: mg/dL, transform: log, group: kidney}
  BUN: {type: continuous, label: Urea nitrogen, unit: mg/dL, transform: log, group: kidney}
  HS: {type: continuous, label: Uric acid, unit: mg/dL, transform: log, group: kidney}
  SODIUM: {type: continuous, label: Sodium, unit: mmol/L, group: kidney}
  POTASS: {type: continuous, label: Potassium, unit: mmol/L, range: [1, 10], group: kidney}
  CA: {type: continuous, label: Calcium, unit: mmol/L, group: kidney}
  PHOS: {type: continuous, label: Phosphate, unit: mmol/L, transform: log, group: kidney}
  MG: {type: continuous, label: Magnesium, unit: mmol/L, group: kidney}

  ALB: {type: continuous, label: Albumin, unit: g/L, group: liver}
  TP: {type: continuous, label: Total protein, unit: g/L, group: liver}
  GBIL: {type: continuous, label: Bilirubin, unit: mg/dL, transform: log, group: liver}
  CHE: {type: continuous, label: Cholinesterase, unit: kU/L, group: liver}
  AP: {type: continuous, label: Alkaline phosphatase, unit: U/L, transform: log, group: liver}
  ASAT: {type: continuous, label: Aspartate transaminase, unit: U/L, transform: log, group: liver}
  ALAT: {type: continuous, label: Alanine transaminase, unit: U/L, transform: log1p, group: liver}
  GGT: {type: continuous, label: Gamma-glutamyl transferase, unit: U/L, transform: log, group: liver}

  AMY: {type: continuous, label: Amylase, unit: U/L, transform: log, group: metabolism}
  PAMY: {type: continuous, label: Pancreatic amylase, unit: U/L, transform: log, group: metabolism}
  LIP: {type: continuous, label: Lipase, unit: U/L, transform: log1p, group: metabolism}
  LDH: {type: continuous, label: Lactate dehydrogenase, unit: U/L, transform: log, group: metabolism}
  CK: {type: continuous, label: Creatine kinase, unit: U/L, transform: log, group: metabolism}
  GLU: {type: continuous, label: Glucose, unit: mg/dL, transform: log, group: metabolism}
  TRIG: {type: continuous, label: Triglycerides, unit: mg/dL, transform: log, group: metabolism}
  CHOL: {type: continuous, label: Cholesterol, unit: mg/dL, group: metabolism}

  inflammation_score:
    {type: continuous, label: White cell score, role: named_sets_only, derive: {component: [NEUR, LYMR, MONOR, CRP]}}
  red_cell_score:
    {type: continuous, label: Red cell score, role: named_sets_only, derive: {component: [HGB, HCT, RBC]}}
  kidney_score:
    {type: continuous, label: Kidney score, role: named_sets_only, derive: {component: [CREA, BUN, HS]}}
  bile_score:
    {type: continuous, label: Cholestasis score, role: named_sets_only, derive: {component: [GBIL, AP, GGT]}}
  synthesis_score:
    {type: continuous, label: Liver synthesis score, role: named_sets_only, derive: {component: [ALB, CHE, NT]}}

sets:
  prior_literature:
    variables: [AGE, WBC, NEUR, PLT, CREA]
    note: The criteria of the blood-culture rule of Shapiro and others (2008) that this cohort records.
  jacob:
    variables: [SEX, HGB, SODIUM, LYM]
    note: >-
      Only a likeness of the model of Jacob and others (2013), which was made for tuberculosis. Lymphocytes
      stand in for the CD4 count; fever, heart rate and antiretroviral therapy were not recorded.
  scores:
    variables: [inflammation_score, red_cell_score, kidney_score, bile_score, synthesis_score, PLT]
    note: This book's counterpart to the source's scores, with one component for each organ system.

evidence:
  Shapiro and others, 2008: {AGE: reported, WBC: reported, NEUR: reported, PLT: reported, CREA: reported}
  Jacob and others, 2013 (tuberculosis): {SEX: adjusted, HGB: adjusted, SODIUM: adjusted}
