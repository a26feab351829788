format: 1
title: Coronary disease at the Cleveland Clinic
header: [age, sex, cp, trestbps, chol, fbs, restecg, thalach, exang, oldpeak, slope, ca, thal, num]
outcome:
  column: num
  label: Coronary disease
  classes: {no disease: [0], disease: [1, 2, 3, 4]}

# Turney's (1995) prices. In each of his price groups the first test pays in full and later ones a discounted price,
# so a test's own cost here is the discounted price, and the difference is shared. The four 1-dollar items are one group.
groups:
  bedside: {label: History and blood pressure, costs: {Canadian_dollars: 4}}
  chol: {label: Cholesterol, costs: {Canadian_dollars: 5.17}, needs: [blood_draw]}
  fbs: {label: Blood sugar, costs: {Canadian_dollars: 3.10}, needs: [blood_draw]}
  restecg: {label: Resting ECG, costs: {Canadian_dollars: 15.50}}
  exang: {label: Exercise angina, costs: {Canadian_dollars: 1}, needs: [exercise_ECG]}
  oldpeak: {label: ST depression, costs: {Canadian_dollars: 1}, needs: [exercise_ECG]}
  slope: {label: ST slope, costs: {Canadian_dollars: 1}, needs: [exercise_ECG]}
  thalach: {label: Peak heart rate, costs: {Canadian_dollars: 1}, needs: [thallium_stress_test]}
  thal: {label: Thallium defect, costs: {Canadian_dollars: 1}, needs: [thallium_stress_test]}
  ca: {label: Fluoroscopy, costs: {Canadian_dollars: 100.90}}
shared_costs:
  blood_draw: {Canadian_dollars: 2.10}
  exercise_ECG: {Canadian_dollars: 86.30}
  thallium_stress_test: {Canadian_dollars: 101.90}

variables:
  age: {type: continuous, label: Age, unit: years, group: bedside}
  sex: {type: nominal, label: Sex, group: bedside, levels: {0: female, 1: male}}
  cp:
    type: nominal
    label: Chest pain
    group: bedside
    levels: {1: typical angina, 2: atypical angina, 3: not anginal, 4: none}
  trestbps: {type: continuous, label: Resting blood pressure, unit: mmHg, group: bedside}
  chol: {type: continuous, label: Cholesterol, unit: mg/dL, group: chol}
  fbs: {type: nominal, label: Fasting sugar above 120 mg/dL, group: fbs, levels: {0: no, 1: yes}}
  restecg: {type: nominal, label: Resting ECG, group: restecg, levels: {0: normal, 1: ST-T change, 2: hypertrophy}}
  exang: {type: nominal, label: Angina on exercise, group: exang, levels: {0: no, 1: yes}}
  oldpeak: {type: continuous, label: ST depression on exercise, group: oldpeak}
  slope: {type: ordinal, label: ST slope at peak exercise, group: slope, levels: {1: rising, 2: flat, 3: falling}}
  thalach: {type: continuous, label: Peak heart rate, unit: per minute, group: thalach}
  thal: {type: nominal, label: Thallium defect, group: thal, levels: {3: none, 6: fixed, 7: reversible}, missing: ["?"]}
  ca: {type: continuous, label: Vessels seen on fluoroscopy, group: ca, missing: ["?"]}
