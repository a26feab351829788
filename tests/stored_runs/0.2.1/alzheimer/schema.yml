format: 1
title: Cognitively normal (CN), late mild impairment (LMCI) or Alzheimer's disease (AD)
id: RID
outcome:
  column: DX_bl
  classes:
    CN: [CN]
    LMCI: [LMCI]
    AD: [AD]
  label: Diagnosis at baseline
variables:
  CDRSB: {type: continuous, label: Clinical Dementia Rating, group: cognitive, defines_outcome: true, exclude: Used
      to make the diagnosis}
  MMSE: {type: continuous, label: Mini-Mental State Exam, group: cognitive, defines_outcome: true}
  ADAS11: {type: continuous, label: ADAS 11-item total, group: cognitive}
  ADAS13: {type: continuous, label: ADAS 13-item total, group: cognitive}
  RAVLT_immediate: {type: continuous, label: Word list recall, group: cognitive}
  RAVLT_learning: {type: continuous, label: Word list learning, group: cognitive}
  RAVLT_forgetting: {type: continuous, label: Word list forgetting, group: cognitive}
  RAVLT_perc_forgetting: {type: continuous, label: Word list share forgotten, group: cognitive}
  FAQ: {type: continuous, label: Functional activities, group: cognitive}
  MOCA: {type: continuous, label: Montreal assessment, group: cognitive}
  EcogPtMem: {type: continuous, label: Self-rated memory, group: cognitive}
  EcogPtLang: {type: continuous, label: Self-rated language, group: cognitive}
  EcogPtVisspat: {type: continuous, label: Self-rated visuospatial, group: cognitive}
  EcogPtPlan: {type: continuous, label: Self-rated planning, group: cognitive}
  EcogPtOrgan: {type: continuous, label: Self-rated organisation, group: cognitive}
  EcogPtDivatt: {type: continuous, label: Self-rated attention, group: cognitive}
  EcogPtTotal: {type: continuous, label: Self-rated total, group: cognitive}
  EcogSPMem: {type: continuous, label: Partner-rated memory, group: cognitive}
  EcogSPLang: {type: continuous, label: Partner-rated language, group: cognitive}
  EcogSPVisspat: {type: continuous, label: Partner-rated visuospatial, group: cognitive}
  EcogSPPlan: {type: continuous, label: Partner-rated planning, group: cognitive}
  EcogSPOrgan: {type: continuous, label: Partner-rated organisation, group: cognitive}
  EcogSPDivatt: {type: continuous, label: Partner-rated attention, group: cognitive}
  EcogSPTotal: {type: continuous, label: Partner-rated total, group: cognitive}
  Q1: {type: continuous, label: ADAS question 1, group: adas}
  Q2: {type: continuous, label: ADAS question 2, group: adas}
  Q3: {type: continuous, label: ADAS question 3, group: adas}
  Q4: {type: continuous, label: ADAS question 4, group: adas}
  Q5: {type: continuous, label: ADAS question 5, group: adas}
  Q6: {type: continuous, label: ADAS question 6, group: adas}
  Q7: {type: continuous, label: ADAS question 7, group: adas}
  Q8: {type: continuous, label: ADAS question 8, group: adas}
  Q9: {type: continuous, label: ADAS question 9, group: adas}
  Q10: {type: continuous, label: ADAS question 10, group: adas}
  Q11: {type: continuous, label: ADAS question 11, group: adas}
  Q12: {type: continuous, label: ADAS question 12, group: adas}
  Q13: {type: continuous, label: ADAS question 13, group: adas}
  APOE4: {type: continuous, label: APOE4 alleles, group: genetic}
  TOMM40_A1: {type: continuous, label: TOMM40 first allele, group: genetic}
  TOMM40_A2: {type: continuous, label: TOMM40 second allele, group: genetic}
  ABETA: {type: continuous, label: Amyloid beta, group: csf}
  TAU: {type: continuous, label: Total tau, group: csf}
  PTAU: {type: continuous, label: Phosphorylated tau, group: csf}
  Ventricles: {type: continuous, group: mri}
  Hippocampus: {type: continuous, group: mri}
  WholeBrain: {type: continuous, label: Whole brain, group: mri}
  Entorhinal: {type: continuous, label: Entorhinal cortex, group: mri}
  Fusiform: {type: continuous, label: Fusiform gyrus, group: mri}
  MidTemp: {type: continuous, label: Middle temporal gyrus, group: mri}
  ICV: {type: continuous, label: Intracranial volume, group: mri}
  FDG: {type: continuous, label: Glucose uptake (FDG), group: pet}
  PIB: {type: continuous, label: Amyloid (PiB), group: pet}
  AV45: {type: continuous, label: Amyloid (florbetapir), group: pet}
  AGE: {type: continuous, label: Age, unit: years, group: demographics}
  PTEDUCAT: {type: continuous, label: Education, unit: years, group: demographics}
  RETIREMENT_AGE: {type: continuous, label: Age at retirement, unit: years, group: demographics}
  PTGENDER:
    type: nominal
    label: Sex
    group: demographics
    levels: {Female: Female, Male: Male}
  FHQMOMAD:
    type: nominal
    label: Mother had Alzheimer's
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  FHQDADAD:
    type: nominal
    label: Father had Alzheimer's
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  HOMEMAKER:
    type: nominal
    label: Home-maker
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION01:
    type: nominal
    label: Occupation item 1
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION02:
    type: nominal
    label: Occupation item 2
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION03:
    type: nominal
    label: Occupation item 3
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION04:
    type: nominal
    label: Occupation item 4
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION05:
    type: nominal
    label: Occupation item 5
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION06:
    type: nominal
    label: Occupation item 6
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION07:
    type: nominal
    label: Occupation item 7
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION08:
    type: nominal
    label: Occupation item 8
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION09:
    type: nominal
    label: Occupation item 9
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION10:
    type: nominal
    label: Occupation item 10
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION11:
    type: nominal
    label: Occupation item 11
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION12:
    type: nominal
    label: Occupation item 12
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION13:
    type: nominal
    label: Occupation item 13
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION14:
    type: nominal
    label: Occupation item 14
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION15:
    type: nominal
    label: Occupation item 15
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION16:
    type: nominal
    label: Occupation item 16
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION17:
    type: nominal
    label: Occupation item 17
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION18:
    type: nominal
    label: Occupation item 18
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION19:
    type: nominal
    label: Occupation item 19
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION20:
    type: nominal
    label: Occupation item 20
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION21:
    type: nominal
    label: Occupation item 21
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION22:
    type: nominal
    label: Occupation item 22
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION23:
    type: nominal
    label: Occupation item 23
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION24:
    type: nominal
    label: Occupation item 24
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION25:
    type: nominal
    label: Occupation item 25
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION26:
    type: nominal
    label: Occupation item 26
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION27:
    type: nominal
    label: Occupation item 27
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION28:
    type: nominal
    label: Occupation item 28
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION29:
    type: nominal
    label: Occupation item 29
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  OCCUPATION30:
    type: nominal
    label: Occupation item 30
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE01:
    type: nominal
    label: Residence item 1
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE02:
    type: nominal
    label: Residence item 2
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE03:
    type: nominal
    label: Residence item 3
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE04:
    type: nominal
    label: Residence item 4
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE05:
    type: nominal
    label: Residence item 5
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE06:
    type: nominal
    label: Residence item 6
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE07:
    type: nominal
    label: Residence item 7
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE08:
    type: nominal
    label: Residence item 8
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE09:
    type: nominal
    label: Residence item 9
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE10:
    type: nominal
    label: Residence item 10
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE11:
    type: nominal
    label: Residence item 11
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RESIDENCE12:
    type: nominal
    label: Residence item 12
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE01:
    type: nominal
    label: Language item 1
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE02:
    type: nominal
    label: Language item 2
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE03:
    type: nominal
    label: Language item 3
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE04:
    type: nominal
    label: Language item 4
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE05:
    type: nominal
    label: Language item 5
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE06:
    type: nominal
    label: Language item 6
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE07:
    type: nominal
    label: Language item 7
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  LANGUAGE08:
    type: nominal
    label: Language item 8
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN01:
    type: nominal
    label: Origin item 1
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN02:
    type: nominal
    label: Origin item 2
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN03:
    type: nominal
    label: Origin item 3
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN04:
    type: nominal
    label: Origin item 4
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN05:
    type: nominal
    label: Origin item 5
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN06:
    type: nominal
    label: Origin item 6
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN07:
    type: nominal
    label: Origin item 7
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  ORIGIN08:
    type: nominal
    label: Origin item 8
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE01:
    type: nominal
    label: Relative item 1
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE02:
    type: nominal
    label: Relative item 2
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE03:
    type: nominal
    label: Relative item 3
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE04:
    type: nominal
    label: Relative item 4
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE05:
    type: nominal
    label: Relative item 5
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE06:
    type: nominal
    label: Relative item 6
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE07:
    type: nominal
    label: Relative item 7
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE08:
    type: nominal
    label: Relative item 8
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE09:
    type: nominal
    label: Relative item 9
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE10:
    type: nominal
    label: Relative item 10
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE11:
    type: nominal
    label: Relative item 11
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE12:
    type: nominal
    label: Relative item 12
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE13:
    type: nominal
    label: Relative item 13
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE14:
    type: nominal
    label: Relative item 14
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE15:
    type: nominal
    label: Relative item 15
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE16:
    type: nominal
    label: Relative item 16
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE17:
    type: nominal
    label: Relative item 17
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE18:
    type: nominal
    label: Relative item 18
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE19:
    type: nominal
    label: Relative item 19
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE20:
    type: nominal
    label: Relative item 20
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE21:
    type: nominal
    label: Relative item 21
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE22:
    type: nominal
    label: Relative item 22
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE23:
    type: nominal
    label: Relative item 23
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE24:
    type: nominal
    label: Relative item 24
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  RELATIVE25:
    type: nominal
    label: Relative item 25
    group: demographics
    levels: {'0': 'no', '1': 'yes'}
  REGION001: {type: continuous, label: Region 1, group: mri_regions}
  REGION002: {type: continuous, label: Region 2, group: mri_regions}
  REGION003: {type: continuous, label: Region 3, group: mri_regions}
  REGION004: {type: continuous, label: Region 4, group: mri_regions}
  REGION005: {type: continuous, label: Region 5, group: mri_regions}
  REGION006: {type: continuous, label: Region 6, group: mri_regions}
  REGION007: {type: continuous, label: Region 7, group: mri_regions}
  REGION008: {type: continuous, label: Region 8, group: mri_regions}
  REGION009: {type: continuous, label: Region 9, group: mri_regions}
  REGION010: {type: continuous, label: Region 10, group: mri_regions}
  REGION011: {type: continuous, label: Region 11, group: mri_regions}
  REGION012: {type: continuous, label: Region 12, group: mri_regions}
  REGION013: {type: continuous, label: Region 13, group: mri_regions}
  REGION014: {type: continuous, label: Region 14, group: mri_regions}
  REGION015: {type: continuous, label: Region 15, group: mri_regions}
  REGION016: {type: continuous, label: Region 16, group: mri_regions}
  REGION017: {type: continuous, label: Region 17, group: mri_regions}
  REGION018: {type: continuous, label: Region 18, group: mri_regions}
  REGION019: {type: continuous, label: Region 19, group: mri_regions}
  REGION020: {type: continuous, label: Region 20, group: mri_regions}
  REGION021: {type: continuous, label: Region 21, group: mri_regions}
  REGION022: {type: continuous, label: Region 22, group: mri_regions}
  REGION023: {type: continuous, label: Region 23, group: mri_regions}
  REGION024: {type: continuous, label: Region 24, group: mri_regions}
  REGION025: {type: continuous, label: Region 25, group: mri_regions}
  REGION026: {type: continuous, label: Region 26, group: mri_regions}
  REGION027: {type: continuous, label: Region 27, group: mri_regions}
  REGION028: {type: continuous, label: Region 28, group: mri_regions}
  REGION029: {type: continuous, label: Region 29, group: mri_regions}
  REGION030: {type: continuous, label: Region 30, group: mri_regions}
  REGION031: {type: continuous, label: Region 31, group: mri_regions}
  REGION032: {type: continuous, label: Region 32, group: mri_regions}
  REGION033: {type: continuous, label: Region 33, group: mri_regions}
  REGION034: {type: continuous, label: Region 34, group: mri_regions}
  REGION035: {type: continuous, label: Region 35, group: mri_regions}
  REGION036: {type: continuous, label: Region 36, group: mri_regions}
  REGION037: {type: continuous, label: Region 37, group: mri_regions}
  REGION038: {type: continuous, label: Region 38, group: mri_regions}
  REGION039: {type: continuous, label: Region 39, group: mri_regions}
  REGION040: {type: continuous, label: Region 40, group: mri_regions}
  REGION041: {type: continuous, label: Region 41, group: mri_regions}
  REGION042: {type: continuous, label: Region 42, group: mri_regions}
  REGION043: {type: continuous, label: Region 43, group: mri_regions}
  REGION044: {type: continuous, label: Region 44, group: mri_regions}
  REGION045: {type: continuous, label: Region 45, group: mri_regions}
  REGION046: {type: continuous, label: Region 46, group: mri_regions}
  REGION047: {type: continuous, label: Region 47, group: mri_regions}
  REGION048: {type: continuous, label: Region 48, group: mri_regions}
  REGION049: {type: continuous, label: Region 49, group: mri_regions}
  REGION050: {type: continuous, label: Region 50, group: mri_regions}
  REGION051: {type: continuous, label: Region 51, group: mri_regions}
  REGION052: {type: continuous, label: Region 52, group: mri_regions}
  REGION053: {type: continuous, label: Region 53, group: mri_regions}
  REGION054: {type: continuous, label: Region 54, group: mri_regions}
  REGION055: {type: continuous, label: Region 55, group: mri_regions}
  REGION056: {type: continuous, label: Region 56, group: mri_regions}
  REGION057: {type: continuous, label: Region 57, group: mri_regions}
  REGION058: {type: continuous, label: Region 58, group: mri_regions}
  REGION059: {type: continuous, label: Region 59, group: mri_regions}
  REGION060: {type: continuous, label: Region 60, group: mri_regions}
  REGION061: {type: continuous, label: Region 61, group: mri_regions}
  REGION062: {type: continuous, label: Region 62, group: mri_regions}
  REGION063: {type: continuous, label: Region 63, group: mri_regions}
  REGION064: {type: continuous, label: Region 64, group: mri_regions}
  REGION065: {type: continuous, label: Region 65, group: mri_regions}
  REGION066: {type: continuous, label: Region 66, group: mri_regions}
  REGION067: {type: continuous, label: Region 67, group: mri_regions}
  REGION068: {type: continuous, label: Region 68, group: mri_regions}
  REGION069: {type: continuous, label: Region 69, group: mri_regions}
  REGION070: {type: continuous, label: Region 70, group: mri_regions}
  REGION071: {type: continuous, label: Region 71, group: mri_regions}
  REGION072: {type: continuous, label: Region 72, group: mri_regions}
  REGION073: {type: continuous, label: Region 73, group: mri_regions}
  REGION074: {type: continuous, label: Region 74, group: mri_regions}
  REGION075: {type: continuous, label: Region 75, group: mri_regions}
  REGION076: {type: continuous, label: Region 76, group: mri_regions}
  REGION077: {type: continuous, label: Region 77, group: mri_regions}
  REGION078: {type: continuous, label: Region 78, group: mri_regions}
  REGION079: {type: continuous, label: Region 79, group: mri_regions}
  REGION080: {type: continuous, label: Region 80, group: mri_regions}
  REGION081: {type: continuous, label: Region 81, group: mri_regions}
  REGION082: {type: continuous, label: Region 82, group: mri_regions}
  REGION083: {type: continuous, label: Region 83, group: mri_regions}
  REGION084: {type: continuous, label: Region 84, group: mri_regions}
  REGION085: {type: continuous, label: Region 85, group: mri_regions}
  REGION086: {type: continuous, label: Region 86, group: mri_regions}
  REGION087: {type: continuous, label: Region 87, group: mri_regions}
  REGION088: {type: continuous, label: Region 88, group: mri_regions}
  REGION089: {type: continuous, label: Region 89, group: mri_regions}
  REGION090: {type: continuous, label: Region 90, group: mri_regions}
  REGION091: {type: continuous, label: Region 91, group: mri_regions}
  REGION092: {type: continuous, label: Region 92, group: mri_regions}
  REGION093: {type: continuous, label: Region 93, group: mri_regions}
  REGION094: {type: continuous, label: Region 94, group: mri_regions}
  REGION095: {type: continuous, label: Region 95, group: mri_regions}
  REGION096: {type: continuous, label: Region 96, group: mri_regions}
  REGION097: {type: continuous, label: Region 97, group: mri_regions}
  REGION098: {type: continuous, label: Region 98, group: mri_regions}
  REGION099: {type: continuous, label: Region 99, group: mri_regions}
  REGION100: {type: continuous, label: Region 100, group: mri_regions}
  REGION101: {type: continuous, label: Region 101, group: mri_regions}
  REGION102: {type: continuous, label: Region 102, group: mri_regions}
  REGION103: {type: continuous, label: Region 103, group: mri_regions}
  REGION104: {type: continuous, label: Region 104, group: mri_regions}
  REGION105: {type: continuous, label: Region 105, group: mri_regions}
  REGION106: {type: continuous, label: Region 106, group: mri_regions}
  REGION107: {type: continuous, label: Region 107, group: mri_regions}
  REGION108: {type: continuous, label: Region 108, group: mri_regions}
  REGION109: {type: continuous, label: Region 109, group: mri_regions}
  REGION110: {type: continuous, label: Region 110, group: mri_regions}
  REGION111: {type: continuous, label: Region 111, group: mri_regions}
  REGION112: {type: continuous, label: Region 112, group: mri_regions}
  REGION113: {type: continuous, label: Region 113, group: mri_regions}
  REGION114: {type: continuous, label: Region 114, group: mri_regions}
  REGION115: {type: continuous, label: Region 115, group: mri_regions}
  REGION116: {type: continuous, label: Region 116, group: mri_regions}
  REGION117: {type: continuous, label: Region 117, group: mri_regions}
  REGION118: {type: continuous, label: Region 118, group: mri_regions}
  REGION119: {type: continuous, label: Region 119, group: mri_regions}
  REGION120: {type: continuous, label: Region 120, group: mri_regions}
  REGION121: {type: continuous, label: Region 121, group: mri_regions}
  REGION122: {type: continuous, label: Region 122, group: mri_regions}
  REGION123: {type: continuous, label: Region 123, group: mri_regions}
  REGION124: {type: continuous, label: Region 124, group: mri_regions}
  REGION125: {type: continuous, label: Region 125, group: mri_regions}
  REGION126: {type: continuous, label: Region 126, group: mri_regions}
  REGION127: {type: continuous, label: Region 127, group: mri_regions}
  REGION128: {type: continuous, label: Region 128, group: mri_regions}
  REGION129: {type: continuous, label: Region 129, group: mri_regions}
  REGION130: {type: continuous, label: Region 130, group: mri_regions}
  REGION131: {type: continuous, label: Region 131, group: mri_regions}
  REGION132: {type: continuous, label: Region 132, group: mri_regions}
  REGION133: {type: continuous, label: Region 133, group: mri_regions}
  REGION134: {type: continuous, label: Region 134, group: mri_regions}
  REGION135: {type: continuous, label: Region 135, group: mri_regions}
  REGION136: {type: continuous, label: Region 136, group: mri_regions}
  REGION137: {type: continuous, label: Region 137, group: mri_regions}
  REGION138: {type: continuous, label: Region 138, group: mri_regions}
  REGION139: {type: continuous, label: Region 139, group: mri_regions}
  REGION140: {type: continuous, label: Region 140, group: mri_regions}
  REGION141: {type: continuous, label: Region 141, group: mri_regions}
  REGION142: {type: continuous, label: Region 142, group: mri_regions}
  REGION143: {type: continuous, label: Region 143, group: mri_regions}
  REGION144: {type: continuous, label: Region 144, group: mri_regions}
  REGION145: {type: continuous, label: Region 145, group: mri_regions}
  REGION146: {type: continuous, label: Region 146, group: mri_regions}
  REGION147: {type: continuous, label: Region 147, group: mri_regions}
  REGION148: {type: continuous, label: Region 148, group: mri_regions}
  REGION149: {type: continuous, label: Region 149, group: mri_regions}
  REGION150: {type: continuous, label: Region 150, group: mri_regions}
  REGION151: {type: continuous, label: Region 151, group: mri_regions}
  REGION152: {type: continuous, label: Region 152, group: mri_regions}
  REGION153: {type: continuous, label: Region 153, group: mri_regions}
  REGION154: {type: continuous, label: Region 154, group: mri_regions}
  REGION155: {type: continuous, label: Region 155, group: mri_regions}
  REGION156: {type: continuous, label: Region 156, group: mri_regions}
  REGION157: {type: continuous, label: Region 157, group: mri_regions}
  REGION158: {type: continuous, label: Region 158, group: mri_regions}
  REGION159: {type: continuous, label: Region 159, group: mri_regions}
  REGION160: {type: continuous, label: Region 160, group: mri_regions}
  REGION161: {type: continuous, label: Region 161, group: mri_regions}
  REGION162: {type: continuous, label: Region 162, group: mri_regions}
  REGION163: {type: continuous, label: Region 163, group: mri_regions}
  REGION164: {type: continuous, label: Region 164, group: mri_regions}
  REGION165: {type: continuous, label: Region 165, group: mri_regions}
  REGION166: {type: continuous, label: Region 166, group: mri_regions}
  REGION167: {type: continuous, label: Region 167, group: mri_regions}
  REGION168: {type: continuous, label: Region 168, group: mri_regions}
  REGION169: {type: continuous, label: Region 169, group: mri_regions}
  REGION170: {type: continuous, label: Region 170, group: mri_regions}
  REGION171: {type: continuous, label: Region 171, group: mri_regions}
  REGION172: {type: continuous, label: Region 172, group: mri_regions}
  REGION173: {type: continuous, label: Region 173, group: mri_regions}
  REGION174: {type: continuous, label: Region 174, group: mri_regions}
  REGION175: {type: continuous, label: Region 175, group: mri_regions}
  REGION176: {type: continuous, label: Region 176, group: mri_regions}
  REGION177: {type: continuous, label: Region 177, group: mri_regions}
  REGION178: {type: continuous, label: Region 178, group: mri_regions}
  REGION179: {type: continuous, label: Region 179, group: mri_regions}
  REGION180: {type: continuous, label: Region 180, group: mri_regions}
  REGION181: {type: continuous, label: Region 181, group: mri_regions}
  REGION182: {type: continuous, label: Region 182, group: mri_regions}
  REGION183: {type: continuous, label: Region 183, group: mri_regions}
  REGION184: {type: continuous, label: Region 184, group: mri_regions}
  REGION185: {type: continuous, label: Region 185, group: mri_regions}
  REGION186: {type: continuous, label: Region 186, group: mri_regions}
  REGION187: {type: continuous, label: Region 187, group: mri_regions}
  REGION188: {type: continuous, label: Region 188, group: mri_regions}
  REGION189: {type: continuous, label: Region 189, group: mri_regions}
  REGION190: {type: continuous, label: Region 190, group: mri_regions}
  REGION191: {type: continuous, label: Region 191, group: mri_regions}
  REGION192: {type: continuous, label: Region 192, group: mri_regions}
  REGION193: {type: continuous, label: Region 193, group: mri_regions}
  REGION194: {type: continuous, label: Region 194, group: mri_regions}
  REGION195: {type: continuous, label: Region 195, group: mri_regions}
  REGION196: {type: continuous, label: Region 196, group: mri_regions}
  REGION197: {type: continuous, label: Region 197, group: mri_regions}
  REGION198: {type: continuous, label: Region 198, group: mri_regions}
  REGION199: {type: continuous, label: Region 199, group: mri_regions}
  REGION200: {type: continuous, label: Region 200, group: mri_regions}
  REGION201: {type: continuous, label: Region 201, group: mri_regions}
  REGION202: {type: continuous, label: Region 202, group: mri_regions}
  REGION203: {type: continuous, label: Region 203, group: mri_regions}
  REGION204: {type: continuous, label: Region 204, group: mri_regions}
  REGION205: {type: continuous, label: Region 205, group: mri_regions}
  REGION206: {type: continuous, label: Region 206, group: mri_regions}
  REGION207: {type: continuous, label: Region 207, group: mri_regions}
  REGION208: {type: continuous, label: Region 208, group: mri_regions}
  REGION209: {type: continuous, label: Region 209, group: mri_regions}
  REGION210: {type: continuous, label: Region 210, group: mri_regions}
  REGION211: {type: continuous, label: Region 211, group: mri_regions}
  REGION212: {type: continuous, label: Region 212, group: mri_regions}
  REGION213: {type: continuous, label: Region 213, group: mri_regions}
  REGION214: {type: continuous, label: Region 214, group: mri_regions}
  REGION215: {type: continuous, label: Region 215, group: mri_regions}
  REGION216: {type: continuous, label: Region 216, group: mri_regions}
  REGION217: {type: continuous, label: Region 217, group: mri_regions}
  REGION218: {type: continuous, label: Region 218, group: mri_regions}
  REGION219: {type: continuous, label: Region 219, group: mri_regions}
  REGION220: {type: continuous, label: Region 220, group: mri_regions}
  REGION221: {type: continuous, label: Region 221, group: mri_regions}
  REGION222: {type: continuous, label: Region 222, group: mri_regions}
  REGION223: {type: continuous, label: Region 223, group: mri_regions}
  REGION224: {type: continuous, label: Region 224, group: mri_regions}
  REGION225: {type: continuous, label: Region 225, group: mri_regions}
  REGION226: {type: continuous, label: Region 226, group: mri_regions}
  REGION227: {type: continuous, label: Region 227, group: mri_regions}
  REGION228: {type: continuous, label: Region 228, group: mri_regions}
  REGION229: {type: continuous, label: Region 229, group: mri_regions}
  REGION230: {type: continuous, label: Region 230, group: mri_regions}
  REGION231: {type: continuous, label: Region 231, group: mri_regions}
  REGION232: {type: continuous, label: Region 232, group: mri_regions}
  REGION233: {type: continuous, label: Region 233, group: mri_regions}
  REGION234: {type: continuous, label: Region 234, group: mri_regions}
  REGION235: {type: continuous, label: Region 235, group: mri_regions}
  REGION236: {type: continuous, label: Region 236, group: mri_regions}
  REGION237: {type: continuous, label: Region 237, group: mri_regions}
  REGION238: {type: continuous, label: Region 238, group: mri_regions}
  REGION239: {type: continuous, label: Region 239, group: mri_regions}
  REGION240: {type: continuous, label: Region 240, group: mri_regions}
  REGION241: {type: continuous, label: Region 241, group: mri_regions}
  REGION242: {type: continuous, label: Region 242, group: mri_regions}
  REGION243: {type: continuous, label: Region 243, group: mri_regions}
  REGION244: {type: continuous, label: Region 244, group: mri_regions}
  REGION245: {type: continuous, label: Region 245, group: mri_regions}
  REGION246: {type: continuous, label: Region 246, group: mri_regions}
  REGION247: {type: continuous, label: Region 247, group: mri_regions}
  REGION248: {type: continuous, label: Region 248, group: mri_regions}
  REGION249: {type: continuous, label: Region 249, group: mri_regions}
  REGION250: {type: continuous, label: Region 250, group: mri_regions}
  REGION251: {type: continuous, label: Region 251, group: mri_regions}
  REGION252: {type: continuous, label: Region 252, group: mri_regions}
  REGION253: {type: continuous, label: Region 253, group: mri_regions}
  REGION254: {type: continuous, label: Region 254, group: mri_regions}
  REGION255: {type: continuous, label: Region 255, group: mri_regions}
  REGION256: {type: continuous, label: Region 256, group: mri_regions}
  REGION257: {type: continuous, label: Region 257, group: mri_regions}
  REGION258: {type: continuous, label: Region 258, group: mri_regions}
  REGION259: {type: continuous, label: Region 259, group: mri_regions}
  REGION260: {type: continuous, label: Region 260, group: mri_regions}
  REGION261: {type: continuous, label: Region 261, group: mri_regions}
  REGION262: {type: continuous, label: Region 262, group: mri_regions}
  REGION263: {type: continuous, label: Region 263, group: mri_regions}
  REGION264: {type: continuous, label: Region 264, group: mri_regions}
  REGION265: {type: continuous, label: Region 265, group: mri_regions}
  REGION266: {type: continuous, label: Region 266, group: mri_regions}
  REGION267: {type: continuous, label: Region 267, group: mri_regions}
  REGION268: {type: continuous, label: Region 268, group: mri_regions}
  REGION269: {type: continuous, label: Region 269, group: mri_regions}
  REGION270: {type: continuous, label: Region 270, group: mri_regions}
  REGION271: {type: continuous, label: Region 271, group: mri_regions}
  REGION272: {type: continuous, label: Region 272, group: mri_regions}
  REGION273: {type: continuous, label: Region 273, group: mri_regions}
  REGION274: {type: continuous, label: Region 274, group: mri_regions}
  REGION275: {type: continuous, label: Region 275, group: mri_regions}
  REGION276: {type: continuous, label: Region 276, group: mri_regions}
  REGION277: {type: continuous, label: Region 277, group: mri_regions}
  REGION278: {type: continuous, label: Region 278, group: mri_regions}
  REGION279: {type: continuous, label: Region 279, group: mri_regions}
  REGION280: {type: continuous, label: Region 280, group: mri_regions}
  REGION281: {type: continuous, label: Region 281, group: mri_regions}
  REGION282: {type: continuous, label: Region 282, group: mri_regions}
  REGION283: {type: continuous, label: Region 283, group: mri_regions}
  REGION284: {type: continuous, label: Region 284, group: mri_regions}
  REGION285: {type: continuous, label: Region 285, group: mri_regions}
  REGION286: {type: continuous, label: Region 286, group: mri_regions}
  REGION287: {type: continuous, label: Region 287, group: mri_regions}
  REGION288: {type: continuous, label: Region 288, group: mri_regions}
  REGION289: {type: continuous, label: Region 289, group: mri_regions}
  REGION290: {type: continuous, label: Region 290, group: mri_regions}
  REGION291: {type: continuous, label: Region 291, group: mri_regions}
  REGION292: {type: continuous, label: Region 292, group: mri_regions}
  REGION293: {type: continuous, label: Region 293, group: mri_regions}
  REGION294: {type: continuous, label: Region 294, group: mri_regions}
  REGION295: {type: continuous, label: Region 295, group: mri_regions}
  REGION296: {type: continuous, label: Region 296, group: mri_regions}
  REGION297: {type: continuous, label: Region 297, group: mri_regions}
  REGION298: {type: continuous, label: Region 298, group: mri_regions}
  REGION299: {type: continuous, label: Region 299, group: mri_regions}
  REGION300: {type: continuous, label: Region 300, group: mri_regions}
  REGION301: {type: continuous, label: Region 301, group: mri_regions}
  REGION302: {type: continuous, label: Region 302, group: mri_regions}
  REGION303: {type: continuous, label: Region 303, group: mri_regions}
  REGION304: {type: continuous, label: Region 304, group: mri_regions}
  REGION305: {type: continuous, label: Region 305, group: mri_regions}
  REGION306: {type: continuous, label: Region 306, group: mri_regions}
  REGION307: {type: continuous, label: Region 307, group: mri_regions}
  REGION308: {type: continuous, label: Region 308, group: mri_regions}
  REGION309: {type: continuous, label: Region 309, group: mri_regions}
  REGION310: {type: continuous, label: Region 310, group: mri_regions}
  REGION311: {type: continuous, label: Region 311, group: mri_regions}
  REGION312: {type: continuous, label: Region 312, group: mri_regions}
  REGION313: {type: continuous, label: Region 313, group: mri_regions}
  REGION314: {type: continuous, label: Region 314, group: mri_regions}
  REGION315: {type: continuous, label: Region 315, group: mri_regions}
  REGION316: {type: continuous, label: Region 316, group: mri_regions}
  REGION317: {type: continuous, label: Region 317, group: mri_regions}
  REGION318: {type: continuous, label: Region 318, group: mri_regions}
  REGION319: {type: continuous, label: Region 319, group: mri_regions}
  REGION320: {type: continuous, label: Region 320, group: mri_regions}
  REGION321: {type: continuous, label: Region 321, group: mri_regions}
  REGION322: {type: continuous, label: Region 322, group: mri_regions}
  REGION323: {type: continuous, label: Region 323, group: mri_regions}
  REGION324: {type: continuous, label: Region 324, group: mri_regions}
  REGION325: {type: continuous, label: Region 325, group: mri_regions}
  REGION326: {type: continuous, label: Region 326, group: mri_regions}
  REGION327: {type: continuous, label: Region 327, group: mri_regions}
  REGION328: {type: continuous, label: Region 328, group: mri_regions}
  REGION329: {type: continuous, label: Region 329, group: mri_regions}
  REGION330: {type: continuous, label: Region 330, group: mri_regions}
  REGION331: {type: continuous, label: Region 331, group: mri_regions}
  REGION332: {type: continuous, label: Region 332, group: mri_regions}
  REGION333: {type: continuous, label: Region 333, group: mri_regions}
  REGION334: {type: continuous, label: Region 334, group: mri_regions}
  REGION335: {type: continuous, label: Region 335, group: mri_regions}
  REGION336: {type: continuous, label: Region 336, group: mri_regions}
  REGION337: {type: continuous, label: Region 337, group: mri_regions}
  REGION338: {type: continuous, label: Region 338, group: mri_regions}
  REGION339: {type: continuous, label: Region 339, group: mri_regions}
  REGION340: {type: continuous, label: Region 340, group: mri_regions}
  REGION341: {type: continuous, label: Region 341, group: mri_regions}
  REGION342: {type: continuous, label: Region 342, group: mri_regions}
  REGION343: {type: continuous, label: Region 343, group: mri_regions}
  REGION344: {type: continuous, label: Region 344, group: mri_regions}
  REGION345: {type: continuous, label: Region 345, group: mri_regions}
  REGION346: {type: continuous, label: Region 346, group: mri_regions}
groups:
  cognitive:
    label: Cognitive tests
    costs: {early_detection: 9.0, medical_cost: 2.0, invasiveness: 1.0}
  adas:
    label: ADAS items
    costs: {early_detection: 9.0, medical_cost: 1.0, invasiveness: 1.0}
  demographics:
    label: Demographics and family history
    costs: {early_detection: 4.0, medical_cost: 0.0, invasiveness: 0.0}
  genetic:
    label: Genetic markers
    costs: {early_detection: 2.0, medical_cost: 4.0, invasiveness: 2.0}
  csf:
    label: Spinal fluid
    costs: {early_detection: 0.0, medical_cost: 4.0, invasiveness: 9.0}
  mri:
    label: MRI volumes
    costs: {early_detection: 5.0, medical_cost: 1.0, invasiveness: 0.0}
    needs: [MRI_scan]
  mri_regions:
    label: MRI cross-sectional
    costs: {early_detection: 5.0, medical_cost: 2.0, invasiveness: 0.0}
    needs: [MRI_scan]
  pet:
    label: PET
    costs: {early_detection: 1.0, medical_cost: 9.0, invasiveness: 4.0}
shared_costs:
  MRI_scan: {medical_cost: 4.0, invasiveness: 2.0}
