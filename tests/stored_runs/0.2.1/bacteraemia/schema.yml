format: 1
title: Tuberculosis bacteraemia in hospital patients with HIV
id: patient
outcome:
  column: baseline_culture
  classes:
    no bacteraemia: [negative]
    bacteraemia: [positive]
  missing: {not done: not done, contaminated: contaminated}
  label: Tuberculosis bacteraemia
  prevalence: 0.27
eligibility:
- reason: Did not meet the study's criteria
  keep_if:
    meets_study_criteria: [Y]
- reason: No usable baseline blood culture
  keep_if:
    baseline_culture: [negative, positive]
- reason: Negative at baseline, positive at another time
  drop_if:
    baseline_culture: [negative]
    positive_at_another_time: [Y]
- reason: Tuberculous meningitis
  drop_if:
    TBM: ['Yes']
  post_hoc: true
variables:
  Sex:
    type: nominal
    levels: {F: female, M: male}
  Age: {type: continuous, unit: years, transform: log}
  PreviousTB:
    type: nominal
    label: Previous tuberculosis
    group: immunosuppression
    levels: {N: 'no', Y: 'yes'}
  CD4Count: {type: continuous, label: CD4 count, unit: cells/µL, group: immunosuppression, transform: log}
  ART:
    type: nominal
    label: Antiretroviral therapy
    group: immunosuppression
    levels: {ART: current, Defaulted: interrupted, naive: never}
  Cough:
    type: nominal
    group: symptoms
    levels: {N: 'no', Y: 'yes'}
  LossOfAppetite:
    type: nominal
    label: Loss of appetite
    group: symptoms
    levels: {N: 'no', Y: 'yes'}
  DrenchingNightSweats:
    type: nominal
    label: Night sweats
    group: symptoms
    levels: {N: 'no', Y: 'yes'}
  Nausea.and.vomiting:
    type: nominal
    label: Nausea and vomiting
    group: symptoms
    levels: {N: 'no', Y: 'yes'}
  Diarrhea:
    type: nominal
    label: Diarrhoea
    group: symptoms
    levels: {N: 'no', Y: 'yes'}
  Headache:
    type: nominal
    group: symptoms
    levels: {N: 'no', Y: 'yes'}
  Albumin: {type: continuous, unit: g/L, group: advanced}
  Haemoglobin: {type: continuous, unit: g/dL, group: advanced}
  Sodium: {type: continuous, unit: mmol/L, group: advanced}
  LossOfWeight:
    type: nominal
    label: Weight loss
    group: advanced
    levels: {N: 'no', Y: 'yes'}
  BMI: {type: continuous, label: Body mass index, unit: kg/m², group: advanced}
  ECOG.Score:
    type: nominal
    label: ECOG performance score
    group: advanced
    levels: {'0': '0', '1': '1', '2': '2', '3': '3', '4': '4'}
  CXR.sites: {type: continuous, label: Affected sites on radiograph, group: advanced}
  HR: {type: continuous, label: Heart rate, unit: per minute, group: sepsis}
  RR: {type: continuous, label: Respiratory rate, unit: per minute, group: sepsis, transform: log}
  TempDegreesC: {type: continuous, label: Temperature, unit: °C, group: sepsis, exclude: 'Readings were implausibly
      low, so fever replaces it'}
  fever:
    type: nominal
    label: Fever
    group: sepsis
    derive:
      any:
        TempDegreesC: {above: 37.4}
  Lactate: {type: continuous, unit: mmol/L, group: sepsis, transform: log}
  pH: {type: continuous, label: Blood pH, group: sepsis}
  SHCO3: {type: continuous, label: Bicarbonate, unit: mmol/L, group: sepsis}
  BE: {type: continuous, label: Base excess, unit: mmol/L, group: sepsis}
  WhiteCellCount: {type: continuous, label: White cell count, unit: 10⁹/L, group: sepsis, transform: log}
  Creatinine: {type: continuous, unit: µmol/L, group: sepsis, transform: log}
  BPSystolic:
    type: continuous
    label: Systolic pressure
    unit: mmHg
    group: sepsis
    range: [40.0, 210.0]
  BPDiastolic:
    type: continuous
    label: Diastolic pressure
    unit: mmHg
    group: sepsis
    range: [20.0, 150.0]
    exclude: Follows systolic pressure, so the pulse-pressure residual replaces it
  pulse_pressure:
    type: continuous
    label: Pulse pressure
    unit: mmHg
    group: sepsis
    derive:
      sum:
      - {of: BPSystolic}
      - {of: BPDiastolic, times: -1.0}
    exclude: Follows systolic pressure, so its residual replaces it
  pulsePr.res:
    type: continuous
    label: Pulse-pressure residual
    unit: mmHg
    group: sepsis
    derive:
      residual:
        of: pulse_pressure
        given: [BPSystolic]
  Platelets: {type: continuous, unit: 10⁹/L, group: dissemination}
  MCV: {type: continuous, label: Mean cell volume, unit: fL, group: dissemination}
  miliary:
    type: nominal
    label: Miliary pattern
    group: dissemination
    levels: {'FALSE': 'no', 'TRUE': 'yes'}
  Mediastinal.lymphnodes:
    type: nominal
    label: Mediastinal nodes
    group: dissemination
    levels: {N: 'no', Y: 'yes'}
  Peripheral_LN:
    type: nominal
    label: Peripheral nodes
    group: dissemination
    levels: {'No': 'no', 'Yes': 'yes'}
  Abdominal_LN:
    type: nominal
    label: Abdominal nodes
    group: dissemination
    levels: {'No': 'no', 'Yes': 'yes'}
  Hepatic:
    type: nominal
    label: Liver involvement
    group: dissemination
    levels: {'No': 'no', 'Yes': 'yes'}
  Splenic:
    type: nominal
    label: Spleen involvement
    group: dissemination
    levels: {'No': 'no', 'Yes': 'yes'}
  Splenic.microabscesses:
    type: nominal
    label: Splenic microabscesses
    group: dissemination
    levels: {N: 'no', noUSSdone: no ultrasound, Y: 'yes'}
  Any.signs.of.Tuberculosis..CXR:
    type: nominal
    label: Any sign on radiograph
    group: radiograph
    levels: {N: 'no', Y: 'yes'}
  Pulmonary.infiltrate:
    type: nominal
    label: Pulmonary infiltrate
    group: radiograph
    levels: {N: 'no', Y: 'yes'}
  Pleural.effusion:
    type: nominal
    label: Pleural effusion
    group: radiograph
    levels: {N: 'no', Y: 'yes'}
  cavitary:
    type: nominal
    label: Cavities
    group: radiograph
    levels: {'FALSE': 'no', 'TRUE': 'yes'}
  nodular:
    type: nominal
    label: Nodules
    group: radiograph
    levels: {'FALSE': 'no', 'TRUE': 'yes'}
  GCS:
    type: nominal
    label: Glasgow coma scale
    levels: {normalGCS: normal, lowGCS: low}
  Glucose: {type: continuous, unit: mmol/L, transform: log}
  AST: {type: continuous, label: Aspartate transaminase, unit: U/L, transform: log}
  Potassium: {type: continuous, unit: mmol/L}
  Tuberculoma:
    type: nominal
    levels: {'No': 'no', 'Yes': 'yes'}
    exclude: 'No variation: everyone with a value has the same one'
  Pericardial:
    type: nominal
    label: Pericardial involvement
    levels: {'No': 'no', 'Yes': 'yes'}
  TBM:
    type: nominal
    label: Tuberculous meningitis
    levels: {'No': 'no', 'Yes': 'yes'}
  lymphadenopathy:
    type: nominal
    label: Any lymphadenopathy
    derive:
      any:
        Peripheral_LN: ['Yes']
        Mediastinal.lymphnodes: [Y]
        Abdominal_LN: ['Yes']
    role: named_sets_only
  AdvancedTB1:
    type: continuous
    label: Advanced tuberculosis score
    derive:
      sum:
      - {of: Haemoglobin, times: 0.3}
      - {of: Albumin, times: 0.1}
      plus: -6.0
    role: named_sets_only
  Septic1:
    type: continuous
    label: Septic score
    derive:
      sum:
      - {of: HR, times: 0.03}
      - {of: RR, times: 2.0, log: true}
      - {of: Lactate, times: -0.005, log: true}
      - {of: fever, times: 0.7, level: 'yes'}
      - {of: SHCO3, times: -0.5}
      plus: -10.0
    role: named_sets_only
  Disseminated1:
    type: continuous
    label: Abdominal spread score
    derive:
      sum:
      - {of: Splenic, times: 1.3, level: 'Yes'}
      - {of: Splenic.microabscesses, times: 1.1, level: Y}
      - {of: Splenic.microabscesses, times: -0.13, level: noUSSdone}
      - {of: Abdominal_LN, times: 1.3, level: 'Yes'}
      - {of: Hepatic, times: 0.9, level: 'Yes'}
      plus: 0.05
    role: named_sets_only
  Disseminated2:
    type: continuous
    label: Distant spread score
    derive:
      sum:
      - {of: miliary, times: 1.7, level: 'TRUE'}
      - {of: Peripheral_LN, times: 3.5, level: 'Yes'}
      - {of: Platelets, times: -0.003}
      plus: 0.5
    role: named_sets_only
groups:
  immunosuppression: {label: Immunosuppression}
  advanced: {label: Advanced tuberculosis}
  sepsis: {label: Septic response}
  dissemination: {label: Dissemination}
  symptoms: {label: Symptoms}
  radiograph: {label: Chest radiograph}
sets:
  prior_literature:
    variables: [fever, CD4Count, Haemoglobin, Sex, lymphadenopathy, Cough, ART, Diarrhea, HR, RR, Sodium, LossOfWeight]
    note: Linked to bacteraemia in at least one of the ten cohorts that the source reviewed.
  jacob:
    variables: [fever, CD4Count, Haemoglobin, Sex, ART, HR, Sodium]
    note: The variables of Jacob and others (2013), refitted here as the source refits them.
  scores:
    variables: [CD4Count, AdvancedTB1, Sodium, Septic1, Disseminated1, Disseminated2]
    note: The source's formulas, as printed. They were tuned on the real KDH-TB training set, so no analysis of
      those same patients can validate them.
evidence:
  Jacob and others, 2013: {fever: adjusted, CD4Count: adjusted, Haemoglobin: adjusted, Sex: adjusted, ART: adjusted,
    HR: adjusted, Sodium: adjusted}
  Any of ten cohorts reviewed: {fever: reported, CD4Count: reported, Haemoglobin: reported, Sex: reported, ART: reported,
    HR: reported, Sodium: reported, lymphadenopathy: reported, Cough: reported, Diarrhea: reported, RR: reported,
    LossOfWeight: reported}
