# For ADNIMERGE.csv, which needs a data use agreement with ADNI. Written from public descriptions of its layout, and
# tested only on simulated files. The source's ADAS items, family history, TOMM40 and regional MRI are in other tables.
format: 1
title: ADNI baseline visits
id: RID
outcome:
  column: DX_bl
  aliases: [DX.bl]
  label: Diagnosis at baseline
  classes: {CN: [CN], LMCI: [LMCI], AD: [AD]}
  missing: [SMC, EMCI, NA]

# The source used the first phase only. To do likewise, add: {reason: A later phase, keep_if: {ORIGPROT: [ADNI1]}}
eligibility:
  - {reason: Not a baseline visit, keep_if: {VISCODE: [bl]}}
  - {reason: "Memory concern or early impairment, which the source did not study", drop_if: {DX_bl: [SMC, EMCI]}}

# The source's cost table is lost. These scores, from 0 (best) to 9 (worst) with any shared cost included, are this
# book's reading of its prose. `early_detection` is high for a test that turns abnormal late. Edit them freely.
groups:
  cognitive: {label: Cognitive tests, costs: {early_detection: 9, medical_cost: 2, invasiveness: 1}}
  demographics: {label: Demographics, costs: {early_detection: 4, medical_cost: 0, invasiveness: 0}}
  genetic: {label: Genetic markers, costs: {early_detection: 2, medical_cost: 4, invasiveness: 2}}
  csf: {label: Spinal fluid, costs: {early_detection: 0, medical_cost: 4, invasiveness: 9}}
  mri: {label: MRI volumes, costs: {early_detection: 5, medical_cost: 1, invasiveness: 0}, needs: [MRI_scan]}
  pet: {label: PET, costs: {early_detection: 1, medical_cost: 9, invasiveness: 4}}
shared_costs:
  MRI_scan: {medical_cost: 4, invasiveness: 2}

# -4 and -1 mean missing, except in scores that can be negative.
variables:
  CDRSB: {type: continuous, label: Clinical Dementia Rating, group: cognitive, defines_outcome: true, exclude: Used to make the diagnosis, optional: true, missing: [-4, -1, NA]}
  MMSE: {type: continuous, label: Mini-Mental State Exam, group: cognitive, defines_outcome: true, optional: true, missing: [-4, -1, NA]}
  ADAS11: {type: continuous, label: ADAS 11-item total, group: cognitive, optional: true, missing: [-4, -1, NA]}
  ADAS13: {type: continuous, label: ADAS 13-item total, group: cognitive, optional: true, missing: [-4, -1, NA]}
  RAVLT_immediate: {type: continuous, label: Word list recall, group: cognitive, optional: true, missing: [-4, -1, NA]}
  RAVLT_learning: {type: continuous, label: Word list learning, group: cognitive, optional: true, missing: [NA]}
  RAVLT_forgetting: {type: continuous, label: Word list forgetting, group: cognitive, optional: true, missing: [NA]}
  RAVLT_perc_forgetting: {type: continuous, label: Word list share forgotten, group: cognitive, optional: true, missing: [NA]}
  FAQ: {type: continuous, label: Functional activities, group: cognitive, optional: true, missing: [-4, -1, NA]}
  MOCA: {type: continuous, label: Montreal assessment, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtMem: {type: continuous, label: Self-rated memory, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtLang: {type: continuous, label: Self-rated language, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtVisspat: {type: continuous, label: Self-rated visuospatial, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtPlan: {type: continuous, label: Self-rated planning, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtOrgan: {type: continuous, label: Self-rated organisation, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtDivatt: {type: continuous, label: Self-rated attention, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogPtTotal: {type: continuous, label: Self-rated total, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPMem: {type: continuous, label: Partner-rated memory, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPLang: {type: continuous, label: Partner-rated language, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPVisspat: {type: continuous, label: Partner-rated visuospatial, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPPlan: {type: continuous, label: Partner-rated planning, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPOrgan: {type: continuous, label: Partner-rated organisation, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPDivatt: {type: continuous, label: Partner-rated attention, group: cognitive, optional: true, missing: [-4, -1, NA]}
  EcogSPTotal: {type: continuous, label: Partner-rated total, group: cognitive, optional: true, missing: [-4, -1, NA]}
  LDELTOTAL: {type: continuous, label: Delayed story recall, group: cognitive, defines_outcome: true, optional: true, missing: [-4, -1, NA]}
  AGE: {type: continuous, label: Age, group: demographics, unit: years, optional: true, missing: [-4, -1, NA]}
  PTEDUCAT: {type: continuous, label: Education, group: demographics, unit: years, optional: true, missing: [-4, -1, NA]}
  PTGENDER: {type: nominal, label: Sex, group: demographics, optional: true, missing: [-4, -1, NA, Unknown]}
  PTETHCAT: {type: nominal, label: Ethnicity, group: demographics, optional: true, missing: [-4, -1, NA, Unknown]}
  PTRACCAT: {type: nominal, label: Race, group: demographics, optional: true, missing: [-4, -1, NA, Unknown]}
  PTMARRY: {type: nominal, label: Marital status, group: demographics, optional: true, missing: [-4, -1, NA, Unknown]}
  APOE4: {type: continuous, label: APOE4 alleles, group: genetic, optional: true, missing: [-4, -1, NA]}
  ABETA: {type: continuous, label: Amyloid beta, group: csf, censored: true, optional: true, missing: [-4, -1, NA]}
  TAU: {type: continuous, label: Total tau, group: csf, censored: true, optional: true, missing: [-4, -1, NA]}
  PTAU: {type: continuous, label: Phosphorylated tau, group: csf, censored: true, optional: true, missing: [-4, -1, NA]}
  Ventricles: {type: continuous, group: mri, optional: true, missing: [-4, -1, NA]}
  Hippocampus: {type: continuous, group: mri, optional: true, missing: [-4, -1, NA]}
  WholeBrain: {type: continuous, label: Whole brain, group: mri, optional: true, missing: [-4, -1, NA]}
  Entorhinal: {type: continuous, label: Entorhinal cortex, group: mri, optional: true, missing: [-4, -1, NA]}
  Fusiform: {type: continuous, label: Fusiform gyrus, group: mri, optional: true, missing: [-4, -1, NA]}
  MidTemp: {type: continuous, label: Middle temporal gyrus, group: mri, optional: true, missing: [-4, -1, NA]}
  ICV: {type: continuous, label: Intracranial volume, group: mri, optional: true, missing: [-4, -1, NA]}
  FDG: {type: continuous, label: Glucose uptake (FDG), group: pet, optional: true, missing: [-4, -1, NA]}
  PIB: {type: continuous, label: Amyloid (PiB), group: pet, optional: true, missing: [-4, -1, NA]}
  AV45: {type: continuous, label: Amyloid (florbetapir), group: pet, optional: true, missing: [-4, -1, NA]}
