# The variables of the KDH-TB analysis, under the names that it prints. The screening columns are this book's own.
format: 1
title: Tuberculosis bacteraemia in hospital patients with HIV
id: patient
outcome:
  column: baseline_culture
  label: Tuberculosis bacteraemia
  classes: {no bacteraemia: [negative], bacteraemia: [positive]}
  missing: [not done, contaminated]
  prevalence: 0.27

eligibility:
  - {reason: Did not meet the study's criteria, keep_if: {meets_study_criteria: [Y]}}
  - {reason: No usable baseline blood culture, keep_if: {baseline_culture: [negative, positive]}}
  - reason: Negative at baseline, positive at another time
    drop_if: {baseline_culture: [negative], positive_at_another_time: [Y]}
  - {reason: Tuberculous meningitis, drop_if: {TBM: [Yes]}, post_hoc: true}

# The source names the first four groups. Its diagram is lost, so members follow its text where they can.
groups:
  immunosuppression: {label: Immunosuppression}
  advanced: {label: Advanced tuberculosis}
  sepsis: {label: Septic response}
  dissemination: {label: Dissemination}
  symptoms: {label: Symptoms}
  radiograph: {label: Chest radiograph}

variables:
  Sex: {type: nominal, levels: {F: female, M: male}}
  Age: {type: continuous, unit: years, transform: log}
  PreviousTB: {type: nominal, label: Previous tuberculosis, levels: &ny {N: no, Y: yes}, group: immunosuppression}
  CD4Count: {type: continuous, label: CD4 count, unit: cells/µL, transform: log, group: immunosuppression}
  ART:
    type: nominal
    label: Antiretroviral therapy
    levels: {ART: current, Defaulted: interrupted, naive: never}
    group: immunosuppression

  Cough: {type: nominal, levels: *ny, group: symptoms}
  LossOfAppetite: {type: nominal, label: Loss of appetite, levels: *ny, group: symptoms}
  DrenchingNightSweats: {type: nominal, label: Night sweats, levels: *ny, group: symptoms}
  Nausea.and.vomiting: {type: nominal, label: Nausea and vomiting, levels: *ny, group: symptoms}
  Diarrhea: {type: nominal, label: Diarrhoea, levels: *ny, group: symptoms}
  Headache: {type: nominal, levels: *ny, group: symptoms}

  Albumin: {type: continuous, unit: g/L, group: advanced}
  Haemoglobin: {type: continuous, unit: g/dL, group: advanced}
  Sodium: {type: continuous, unit: mmol/L, group: advanced}
  LossOfWeight: {type: nominal, label: Weight loss, levels: *ny, group: advanced}
  BMI: {type: continuous, label: Body mass index, unit: kg/m², group: advanced}
  ECOG.Score: {type: nominal, label: ECOG performance score, levels: [0, 1, 2, 3, 4], group: advanced}
  CXR.sites: {type: continuous, label: Affected sites on radiograph, group: advanced}

  HR: {type: continuous, label: Heart rate, unit: per minute, group: sepsis}
  RR: {type: continuous, label: Respiratory rate, unit: per minute, transform: log, group: sepsis}
  TempDegreesC:
    type: continuous
    label: Temperature
    unit: °C
    group: sepsis
    exclude: Readings were implausibly low, so fever replaces it
  fever: {type: nominal, label: Fever, derive: {any: {TempDegreesC: {above: 37.4}}}, group: sepsis}
  Lactate: {type: continuous, unit: mmol/L, transform: log, group: sepsis}
  pH: {type: continuous, label: Blood pH, group: sepsis}
  SHCO3: {type: continuous, label: Bicarbonate, unit: mmol/L, group: sepsis}
  BE: {type: continuous, label: Base excess, unit: mmol/L, group: sepsis}
  WhiteCellCount: {type: continuous, label: White cell count, unit: 10⁹/L, transform: log, group: sepsis}
  Creatinine: {type: continuous, unit: µmol/L, transform: log, group: sepsis}
  BPSystolic: {type: continuous, label: Systolic pressure, unit: mmHg, range: [40, 210], group: sepsis}
  BPDiastolic:
    type: continuous
    label: Diastolic pressure
    unit: mmHg
    range: [20, 150]
    group: sepsis
    exclude: Follows systolic pressure, so the pulse-pressure residual replaces it
  pulse_pressure:
    type: continuous
    label: Pulse pressure
    unit: mmHg
    derive: {sum: [{of: BPSystolic}, {of: BPDiastolic, times: -1}]}
    group: sepsis
    exclude: Follows systolic pressure, so its residual replaces it
  pulsePr.res:
    type: continuous
    label: Pulse-pressure residual
    unit: mmHg
    derive: {residual: {of: pulse_pressure, given: [BPSystolic]}}
    group: sepsis

  Platelets: {type: continuous, unit: 10⁹/L, group: dissemination}
  MCV: {type: continuous, label: Mean cell volume, unit: fL, group: dissemination}
  miliary: {type: nominal, label: Miliary pattern, levels: &logical {FALSE: no, TRUE: yes}, group: dissemination}
  Mediastinal.lymphnodes: {type: nominal, label: Mediastinal nodes, levels: *ny, group: dissemination}
  Peripheral_LN: {type: nominal, label: Peripheral nodes, levels: &noyes {No: no, Yes: yes}, group: dissemination}
  Abdominal_LN: {type: nominal, label: Abdominal nodes, levels: *noyes, group: dissemination}
  Hepatic: {type: nominal, label: Liver involvement, levels: *noyes, group: dissemination}
  Splenic: {type: nominal, label: Spleen involvement, levels: *noyes, group: dissemination}
  Splenic.microabscesses:
    type: nominal
    label: Splenic microabscesses
    levels: {N: no, noUSSdone: no ultrasound, Y: yes}
    group: dissemination

  Any.signs.of.Tuberculosis..CXR: {type: nominal, label: Any sign on radiograph, levels: *ny, group: radiograph}
  Pulmonary.infiltrate: {type: nominal, label: Pulmonary infiltrate, levels: *ny, group: radiograph}
  Pleural.effusion: {type: nominal, label: Pleural effusion, levels: *ny, group: radiograph}
  cavitary: {type: nominal, label: Cavities, levels: *logical, group: radiograph}
  nodular: {type: nominal, label: Nodules, levels: *logical, group: radiograph}

  GCS: {type: nominal, label: Glasgow coma scale, levels: {normalGCS: normal, lowGCS: low}}
  Glucose: {type: continuous, unit: mmol/L, transform: log}
  AST: {type: continuous, label: Aspartate transaminase, unit: U/L, transform: log}
  Potassium: {type: continuous, unit: mmol/L}
  Tuberculoma: {type: nominal, levels: *noyes}
  Pericardial: {type: nominal, label: Pericardial involvement, levels: *noyes}
  TBM: {type: nominal, label: Tuberculous meningitis, levels: *noyes}

  lymphadenopathy:
    type: nominal
    label: Any lymphadenopathy
    role: named_sets_only
    derive: {any: {Peripheral_LN: [Yes], Mediastinal.lymphnodes: [Y], Abdominal_LN: [Yes]}}
  AdvancedTB1:
    type: continuous
    label: Advanced tuberculosis score
    role: named_sets_only
    derive: {sum: [{of: Haemoglobin, times: 0.3}, {of: Albumin, times: 0.1}], plus: -6}
  Septic1:
    type: continuous
    label: Septic score
    role: named_sets_only
    derive:
      sum:
        - {of: HR, times: 0.03}
        - {of: RR, log: true, times: 2}
        - {of: Lactate, log: true, times: -0.005}
        - {of: fever, level: yes, times: 0.7}
        - {of: SHCO3, times: -0.5}  # as printed; it may be a slip for -0.05
      plus: -10
  Disseminated1:
    type: continuous
    label: Abdominal spread score
    role: named_sets_only
    derive:
      sum:
        - {of: Splenic, level: Yes, times: 1.3}
        - {of: Splenic.microabscesses, level: Y, times: 1.1}
        - {of: Splenic.microabscesses, level: noUSSdone, times: -0.13}
        - {of: Abdominal_LN, level: Yes, times: 1.3}
        - {of: Hepatic, level: Yes, times: 0.9}
      plus: 0.05
  Disseminated2:
    type: continuous
    label: Distant spread score
    role: named_sets_only
    derive:
      sum:
        - {of: miliary, level: TRUE, times: 1.7}
        - {of: Peripheral_LN, level: Yes, times: 3.5}
        - {of: Platelets, times: -0.003}
      plus: 0.5

sets:
  prior_literature:
    variables: [fever, CD4Count, Haemoglobin, Sex, lymphadenopathy, Cough, ART, Diarrhea, HR, RR, Sodium, LossOfWeight]
    note: Linked to bacteraemia in at least one of the ten cohorts that the source reviewed.
  jacob:
    variables: [fever, CD4Count, Haemoglobin, Sex, ART, HR, Sodium]
    note: The variables of Jacob and others (2013), refitted here as the source refits them.
  scores:
    variables: [CD4Count, AdvancedTB1, Sodium, Septic1, Disseminated1, Disseminated2]
    note: >-
      The source's formulas, as printed. They were tuned on the real KDH-TB training set, so no analysis of
      those same patients can validate them.

# The source's study-by-study cells are lost. These are the two rows that its text still supports.
evidence:
  Jacob and others, 2013:
    {fever: adjusted, CD4Count: adjusted, Haemoglobin: adjusted, Sex: adjusted, ART: adjusted, HR: adjusted,
     Sodium: adjusted}
  Any of ten cohorts reviewed:
    {fever: reported, CD4Count: reported, Haemoglobin: reported, Sex: reported, ART: reported, HR: reported,
     Sodium: reported, lymphadenopathy: reported, Cough: reported, Diarrhea: reported, RR: reported,
     LossOfWeight: reported}
