# Single questions only: totals, indices and predicted scores are computed from them. Labels are this book's own.
# Whatever is asked after the operation is unavailable when deciding on it.
format: 1
title: Patients' ratings of knee replacement in England, 2018-19
outcome:
  column: Post-Op Q Sucess  # so spelt in the file
  label: Rating of change after the operation
  classes: {non-responder: [3, 4, 5], low responder: [2], high responder: [1]}
  missing: [9]

variables:
  Age Band:
    type: ordinal
    label: Age band
    levels: [40 to 49, 50 to 59, 60 to 69, 70 to 79, 80 to 89]
    missing: {"*": suppressed}
  Gender: {type: nominal, label: Sex, levels: {1: male, 2: female}, missing: {"*": suppressed}}
  Revision Flag: {type: nominal, label: Revision operation, levels: {0: no, 1: yes}}
  Pre-Op Q Symptom Period:
    type: ordinal
    label: Years with symptoms
    levels: {1: under 1, 2: 1 to 5, 3: 6 to 10, 4: over 10}
    missing: [9]
  Pre-Op Q Previous Surgery:
    type: nominal
    label: Earlier surgery on the knee
    levels: &yes_no {2: no, 1: yes}
    missing: [9]
  Heart Disease: {type: nominal, label: Heart disease, levels: &ticked {9: not ticked, 1: ticked}}
  High Bp: {type: nominal, label: High blood pressure, levels: *ticked}
  Stroke: {type: nominal, label: Stroke, levels: *ticked}
  Circulation: {type: nominal, label: Poor circulation, levels: *ticked}
  Lung Disease: {type: nominal, label: Lung disease, levels: *ticked}
  Diabetes: {type: nominal, label: Diabetes, levels: *ticked}
  Kidney Disease: {type: nominal, label: Kidney disease, levels: *ticked}
  Nervous System: {type: nominal, label: Nervous system disease, levels: *ticked}
  Liver Disease: {type: nominal, label: Liver disease, levels: *ticked}
  Cancer: {type: nominal, label: Cancer, levels: *ticked}
  Depression: {type: nominal, label: Depression, levels: *ticked}
  Arthritis: {type: nominal, label: Arthritis, levels: *ticked}

  Pre-Op Q Assisted: {type: nominal, label: "Helped with the form, before", levels: *yes_no, missing: [9]}
  Pre-Op Q Living Arrangements:
    type: nominal
    label: "Living arrangement, before"
    levels: &home {1: with others, 2: alone, 3: in care, 4: other}
    missing: [9]
  Pre-Op Q Disability: {type: nominal, label: "Disability, before", levels: *yes_no, missing: [9]}
  Pre-Op Q Mobility:
    type: ordinal
    label: "Mobility problems, before"
    levels: &three {1: least, 2: middle, 3: most}
    missing: [9]
  Pre-Op Q Self-Care: {type: ordinal, label: "Self-care problems, before", levels: *three, missing: [9]}
  Pre-Op Q Activity: {type: ordinal, label: "Activity problems, before", levels: *three, missing: [9]}
  Pre-Op Q Discomfort: {type: ordinal, label: "Discomfort, before", levels: *three, missing: [9]}
  Pre-Op Q Anxiety: {type: ordinal, label: "Anxiety, before", levels: *three, missing: [9]}
  Pre-Op Q EQ VAS: {type: continuous, label: "Self-rated health, before", missing: [999]}
  Knee Replacement Pre-Op Q Pain:
    type: ordinal
    label: "Knee: pain, before"
    levels: &knee {0: worst, 1: poor, 2: middling, 3: good, 4: best}
    missing: [9]
  Knee Replacement Pre-Op Q Night Pain: {type: ordinal, label: "Knee: night pain, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Washing: {type: ordinal, label: "Knee: washing, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Transport: {type: ordinal, label: "Knee: transport, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Walking: {type: ordinal, label: "Knee: walking, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Standing: {type: ordinal, label: "Knee: standing up, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Limping: {type: ordinal, label: "Knee: limping, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Kneeling: {type: ordinal, label: "Knee: kneeling, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Work: {type: ordinal, label: "Knee: work, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Confidence: {type: ordinal, label: "Knee: giving way, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Shopping: {type: ordinal, label: "Knee: shopping, before", levels: *knee, missing: [9]}
  Knee Replacement Pre-Op Q Stairs: {type: ordinal, label: "Knee: stairs, before", levels: *knee, missing: [9]}

  Post-Op Q Assisted:
    type: nominal
    label: "Helped with the form, after"
    levels: *yes_no
    missing: [9]
    role: unavailable
  Post-Op Q Assisted By:
    type: nominal
    label: "Who helped with the form, after"
    levels: [1, 2, 3, 4, 5, 6]
    missing: [9]
    asked_if: {Post-Op Q Assisted: [1]}
    role: unavailable
  Post-Op Q Living Arrangements:
    type: nominal
    label: "Living arrangement, after"
    levels: *home
    missing: [9]
    role: unavailable
  Post-Op Q Disability: {type: nominal, label: "Disability, after", levels: *yes_no, missing: [9], role: unavailable}
  Post-Op Q Mobility:
    type: ordinal
    label: "Mobility problems, after"
    levels: *three
    missing: [9]
    role: unavailable
  Post-Op Q Self-Care:
    type: ordinal
    label: "Self-care problems, after"
    levels: *three
    missing: [9]
    role: unavailable
  Post-Op Q Activity:
    type: ordinal
    label: "Activity problems, after"
    levels: *three
    missing: [9]
    role: unavailable
  Post-Op Q Discomfort: {type: ordinal, label: "Discomfort, after", levels: *three, missing: [9], role: unavailable}
  Post-Op Q Anxiety: {type: ordinal, label: "Anxiety, after", levels: *three, missing: [9], role: unavailable}
  Post-Op Q EQ VAS: {type: continuous, label: "Self-rated health, after", missing: [999], role: unavailable}
  Knee Replacement Post-Op Q Pain:
    type: ordinal
    label: "Knee: pain, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Night Pain:
    type: ordinal
    label: "Knee: night pain, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Washing:
    type: ordinal
    label: "Knee: washing, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Transport:
    type: ordinal
    label: "Knee: transport, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Walking:
    type: ordinal
    label: "Knee: walking, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Standing:
    type: ordinal
    label: "Knee: standing up, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Limping:
    type: ordinal
    label: "Knee: limping, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Kneeling:
    type: ordinal
    label: "Knee: kneeling, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Work:
    type: ordinal
    label: "Knee: work, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Confidence:
    type: ordinal
    label: "Knee: giving way, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Shopping:
    type: ordinal
    label: "Knee: shopping, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Knee Replacement Post-Op Q Stairs:
    type: ordinal
    label: "Knee: stairs, after"
    levels: *knee
    missing: [9]
    role: unavailable
  Post-Op Q Satisfaction:
    type: ordinal
    label: Satisfaction with the result
    levels: {5: poor, 4: fair, 3: good, 2: very good, 1: excellent}
    missing: [9]
    role: unavailable
  Post-Op Q Allergy: {type: nominal, label: Drug reaction, levels: *yes_no, missing: [9], role: unavailable}
  Post-Op Q Bleeding: {type: nominal, label: Bleeding, levels: *yes_no, missing: [9], role: unavailable}
  Post-Op Q Wound: {type: nominal, label: Wound problem, levels: *yes_no, missing: [9], role: unavailable}
  Post-Op Q Urine: {type: nominal, label: Urinary problem, levels: *yes_no, missing: [9], role: unavailable}
  Post-Op Q Further Surgery: {type: nominal, label: Further surgery, levels: *yes_no, missing: [9], role: unavailable}
  Post-Op Q Readmitted: {type: nominal, label: Readmitted, levels: *yes_no, missing: [9], role: unavailable}
