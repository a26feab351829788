format: 1
title: Response to antibiotics in persistent Lyme disease
id: respondent
outcome:
  column: groc_degree
  classes:
    non-responder: ['-7', '-6', '-5', '-4', '-3', '-2', '-1', '0']
    low responder: ['1', '2', '3']
    high responder: ['4', '5', '6', '7']
  label: Global rating of change
  direction:
    column: groc_direction
    better: ['1']
    worse: ['2']
    same: ['3']
eligibility:
- reason: No persistent Lyme disease
  keep_if:
    persistent: ['1']
- reason: Reported being well
  keep_if:
    unwell: ['1']
variables:
  Bio_Sex:
    type: nominal
    label: Sex
    aliases: [R200]
    levels: {'0': female, '1': male}
  Education:
    type: ordinal
    label: Education
    aliases: [R240]
    levels: {'0': school, '1': some college, '2': degree, '3': postgraduate}
  Tick:
    type: nominal
    label: Recalls a tick bite
    aliases: [B270]
    levels: {'0': 'no', '1': 'yes'}
  Mis_Dx:
    type: nominal
    label: Was misdiagnosed
    aliases: [B480]
    levels: {'0': 'no', '1': 'yes'}
  Dx_Delay:
    type: ordinal
    label: Delay to diagnosis
    levels: {'0': under 6 months, '1': 6 to 24 months, '2': 2 to 6 years, '3': longer}
  Dx_Stage:
    type: nominal
    label: Diagnosed at a late stage
    levels: {'0': 'no', '1': 'yes'}
  Coinf:
    type: nominal
    label: Has a coinfection
    levels: {'0': 'no', '1': 'yes'}
  Coinf_1:
    type: nominal
    label: Coinfection 1
    levels: {'0': 'no', '1': 'yes'}
  Coinf_2:
    type: nominal
    label: Coinfection 2
    levels: {'0': 'no', '1': 'yes'}
  Coinf_3:
    type: nominal
    label: Coinfection 3
    levels: {'0': 'no', '1': 'yes'}
  Coinf_4:
    type: nominal
    label: Coinfection 4
    levels: {'0': 'no', '1': 'yes'}
  Coinf_5:
    type: nominal
    label: Coinfection 5
    levels: {'0': 'no', '1': 'yes'}
  Coinf_6:
    type: nominal
    label: Coinfection 6
    levels: {'0': 'no', '1': 'yes'}
  Coinf_7:
    type: nominal
    label: Coinfection 7
    levels: {'0': 'no', '1': 'yes'}
  Coinf_8:
    type: nominal
    label: Coinfection 8
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_1:
    type: nominal
    label: Symptom 1 at diagnosis
    aliases: [B390_1]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_2:
    type: nominal
    label: Symptom 2 at diagnosis
    aliases: [B390_2]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_3:
    type: nominal
    label: Symptom 3 at diagnosis
    aliases: [B390_3]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_4:
    type: nominal
    label: Symptom 4 at diagnosis
    aliases: [B390_4]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_5:
    type: nominal
    label: Symptom 5 at diagnosis
    aliases: [B390_5]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_6:
    type: nominal
    label: Symptom 6 at diagnosis
    aliases: [B390_6]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_7:
    type: nominal
    label: Symptom 7 at diagnosis
    aliases: [B390_7]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_8:
    type: nominal
    label: Symptom 8 at diagnosis
    aliases: [B390_8]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_9:
    type: nominal
    label: Symptom 9 at diagnosis
    aliases: [B390_9]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_10:
    type: nominal
    label: Symptom 10 at diagnosis
    aliases: [B390_10]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_11:
    type: nominal
    label: Symptom 11 at diagnosis
    aliases: [B390_11]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_12:
    type: nominal
    label: Symptom 12 at diagnosis
    aliases: [B390_12]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Dx_13:
    type: nominal
    label: Symptom 13 at diagnosis
    aliases: [B390_13]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Sev_1:
    type: ordinal
    label: Severity of fatigue
    aliases: [U80_1]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_2:
    type: ordinal
    label: Severity of symptom 2
    aliases: [U80_2]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_3:
    type: ordinal
    label: Severity of symptom 3
    aliases: [U80_3]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_4:
    type: ordinal
    label: Severity of symptom 4
    aliases: [U80_4]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_5:
    type: ordinal
    label: Severity of symptom 5
    aliases: [U80_5]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_6:
    type: ordinal
    label: Severity of symptom 6
    aliases: [U80_6]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_7:
    type: ordinal
    label: Severity of symptom 7
    aliases: [U80_7]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_8:
    type: ordinal
    label: Severity of symptom 8
    aliases: [U80_8]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_9:
    type: ordinal
    label: Severity of symptom 9
    aliases: [U80_9]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_10:
    type: ordinal
    label: Severity of symptom 10
    aliases: [U80_10]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_11:
    type: ordinal
    label: Severity of symptom 11
    aliases: [U80_11]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_12:
    type: ordinal
    label: Severity of symptom 12
    aliases: [U80_12]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Sev_13:
    type: ordinal
    label: Severity of symptom 13
    aliases: [U80_13]
    levels: {'0': none, '1': minimal, '2': mild, '3': moderate, '4': severe, '5': very severe}
  Sx_Top_1:
    type: nominal
    label: Symptom 1 among worst three
    aliases: [U90_1]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_2:
    type: nominal
    label: Symptom 2 among worst three
    aliases: [U90_2]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_3:
    type: nominal
    label: Symptom 3 among worst three
    aliases: [U90_3]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_4:
    type: nominal
    label: Symptom 4 among worst three
    aliases: [U90_4]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_5:
    type: nominal
    label: Symptom 5 among worst three
    aliases: [U90_5]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_6:
    type: nominal
    label: Symptom 6 among worst three
    aliases: [U90_6]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_7:
    type: nominal
    label: Symptom 7 among worst three
    aliases: [U90_7]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_8:
    type: nominal
    label: Symptom 8 among worst three
    aliases: [U90_8]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_9:
    type: nominal
    label: Symptom 9 among worst three
    aliases: [U90_9]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_10:
    type: nominal
    label: Symptom 10 among worst three
    aliases: [U90_10]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_11:
    type: nominal
    label: Symptom 11 among worst three
    aliases: [U90_11]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_12:
    type: nominal
    label: Symptom 12 among worst three
    aliases: [U90_12]
    levels: {'0': 'no', '1': 'yes'}
  Sx_Top_13:
    type: nominal
    label: Symptom 13 among worst three
    aliases: [U90_13]
    levels: {'0': 'no', '1': 'yes'}
  Abx:
    type: nominal
    label: Current treatment
    aliases: [U1000]
    levels: {'0': neither, '1': alternative, '2': antibiotics, '3': both}
  Abx_Dur:
    type: ordinal
    label: Time on antibiotics
    aliases: [U1020]
    levels: {'0': under 1 month, '1': 1 to 3 months, '2': 4 to 11 months, '3': 1 to 2 years, '4': longer}
    asked_if:
      Abx: ['2', '3']
  Abx_Eff:
    type: ordinal
    label: How well antibiotics work
    aliases: [U1040]
    levels: {'0': not at all, '1': slightly, '2': somewhat, '3': well, '4': very well}
    asked_if:
      Abx: ['2', '3']
  Abx_Sfx:
    type: ordinal
    label: Side effects of antibiotics
    aliases: [U1060]
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
    asked_if:
      Abx: ['2', '3']
  Abx_Oral:
    type: nominal
    label: On oral antibiotics
    aliases: [U1100_1]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['2', '3']
  Abx_IM:
    type: nominal
    label: On injected antibiotics
    aliases: [U1100_2]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['2', '3']
  Abx_IV:
    type: nominal
    label: On intravenous antibiotics
    aliases: [U1100_3]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['2', '3']
  Abx_Not_1:
    type: nominal
    label: Reason 1 for no antibiotics
    aliases: [U1010_1]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_2:
    type: nominal
    label: Reason 2 for no antibiotics
    aliases: [U1010_2]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_3:
    type: nominal
    label: Reason 3 for no antibiotics
    aliases: [U1010_3]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_4:
    type: nominal
    label: Reason 4 for no antibiotics
    aliases: [U1010_4]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_5:
    type: nominal
    label: Reason 5 for no antibiotics
    aliases: [U1010_5]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_6:
    type: nominal
    label: Reason 6 for no antibiotics
    aliases: [U1010_6]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_7:
    type: nominal
    label: Reason 7 for no antibiotics
    aliases: [U1010_7]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_8:
    type: nominal
    label: Reason 8 for no antibiotics
    aliases: [U1010_8]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_9:
    type: nominal
    label: Reason 9 for no antibiotics
    aliases: [U1010_9]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_Not_10:
    type: nominal
    label: Reason 10 for no antibiotics
    aliases: [U1010_10]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx: ['0', '1']
  Abx_1:
    type: nominal
    label: Oral antibiotic 1
    aliases: [U1120_1]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_2:
    type: nominal
    label: Oral antibiotic 2
    aliases: [U1120_2]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_3:
    type: nominal
    label: Oral antibiotic 3
    aliases: [U1120_3]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_4:
    type: nominal
    label: Oral antibiotic 4
    aliases: [U1120_4]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_5:
    type: nominal
    label: Oral antibiotic 5
    aliases: [U1120_5]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_6:
    type: nominal
    label: Oral antibiotic 6
    aliases: [U1120_6]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_7:
    type: nominal
    label: Oral antibiotic 7
    aliases: [U1120_7]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_8:
    type: nominal
    label: Oral antibiotic 8
    aliases: [U1120_8]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_9:
    type: nominal
    label: Oral antibiotic 9
    aliases: [U1120_9]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_10:
    type: nominal
    label: Oral antibiotic 10
    aliases: [U1120_10]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_11:
    type: nominal
    label: Oral antibiotic 11
    aliases: [U1120_11]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_12:
    type: nominal
    label: Oral antibiotic 12
    aliases: [U1120_12]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_13:
    type: nominal
    label: Oral antibiotic 13
    aliases: [U1120_13]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_14:
    type: nominal
    label: Oral antibiotic 14
    aliases: [U1120_14]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_15:
    type: nominal
    label: Oral antibiotic 15
    aliases: [U1120_15]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_16:
    type: nominal
    label: Oral antibiotic 16
    aliases: [U1120_16]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_17:
    type: nominal
    label: Oral antibiotic 17
    aliases: [U1120_17]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_18:
    type: nominal
    label: Oral antibiotic 18
    aliases: [U1120_18]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_19:
    type: nominal
    label: Oral antibiotic 19
    aliases: [U1120_19]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_20:
    type: nominal
    label: Oral antibiotic 20
    aliases: [U1120_20]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_21:
    type: nominal
    label: Oral antibiotic 21
    aliases: [U1120_21]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_22:
    type: nominal
    label: Oral antibiotic 22
    aliases: [U1120_22]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_23:
    type: nominal
    label: Oral antibiotic 23
    aliases: [U1120_23]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_24:
    type: nominal
    label: Oral antibiotic 24
    aliases: [U1120_24]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_25:
    type: nominal
    label: Oral antibiotic 25
    aliases: [U1120_25]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_26:
    type: nominal
    label: Oral antibiotic 26
    aliases: [U1120_26]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_27:
    type: nominal
    label: Oral antibiotic 27
    aliases: [U1120_27]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_28:
    type: nominal
    label: Oral antibiotic 28
    aliases: [U1120_28]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_Oral: ['1']
  Abx_IM_1:
    type: nominal
    label: Injected antibiotic 1
    aliases: [U1690_1]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_2:
    type: nominal
    label: Injected antibiotic 2
    aliases: [U1690_2]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_3:
    type: nominal
    label: Injected antibiotic 3
    aliases: [U1690_3]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_4:
    type: nominal
    label: Injected antibiotic 4
    aliases: [U1690_4]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_5:
    type: nominal
    label: Injected antibiotic 5
    aliases: [U1690_5]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_6:
    type: nominal
    label: Injected antibiotic 6
    aliases: [U1690_6]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_7:
    type: nominal
    label: Injected antibiotic 7
    aliases: [U1690_7]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IM_8:
    type: nominal
    label: Injected antibiotic 8
    aliases: [U1690_8]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IM: ['1']
  Abx_IV_1:
    type: nominal
    label: Intravenous antibiotic 1
    aliases: [U1810_1]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_2:
    type: nominal
    label: Intravenous antibiotic 2
    aliases: [U1810_2]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_3:
    type: nominal
    label: Intravenous antibiotic 3
    aliases: [U1810_3]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_4:
    type: nominal
    label: Intravenous antibiotic 4
    aliases: [U1810_4]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_5:
    type: nominal
    label: Intravenous antibiotic 5
    aliases: [U1810_5]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_6:
    type: nominal
    label: Intravenous antibiotic 6
    aliases: [U1810_6]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_7:
    type: nominal
    label: Intravenous antibiotic 7
    aliases: [U1810_7]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_8:
    type: nominal
    label: Intravenous antibiotic 8
    aliases: [U1810_8]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_9:
    type: nominal
    label: Intravenous antibiotic 9
    aliases: [U1810_9]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_10:
    type: nominal
    label: Intravenous antibiotic 10
    aliases: [U1810_10]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_11:
    type: nominal
    label: Intravenous antibiotic 11
    aliases: [U1810_11]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_12:
    type: nominal
    label: Intravenous antibiotic 12
    aliases: [U1810_12]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_13:
    type: nominal
    label: Intravenous antibiotic 13
    aliases: [U1810_13]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Abx_IV_14:
    type: nominal
    label: Intravenous antibiotic 14
    aliases: [U1810_14]
    levels: {'0': 'no', '1': 'yes'}
    asked_if:
      Abx_IV: ['1']
  Alt_Tx_Eff_1:
    type: ordinal
    label: Benefit of alternative 1
    aliases: [U2100_11]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_2:
    type: ordinal
    label: Benefit of alternative 2
    aliases: [U2100_21]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_3:
    type: ordinal
    label: Benefit of alternative 3
    aliases: [U2100_31]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_4:
    type: ordinal
    label: Benefit of alternative 4
    aliases: [U2100_41]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_5:
    type: ordinal
    label: Benefit of alternative 5
    aliases: [U2100_51]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_6:
    type: ordinal
    label: Benefit of alternative 6
    aliases: [U2100_61]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_7:
    type: ordinal
    label: Benefit of alternative 7
    aliases: [U2100_71]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_8:
    type: ordinal
    label: Benefit of alternative 8
    aliases: [U2100_81]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_9:
    type: ordinal
    label: Benefit of alternative 9
    aliases: [U2100_91]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_10:
    type: ordinal
    label: Benefit of alternative 10
    aliases: [U2100_101]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_11:
    type: ordinal
    label: Benefit of alternative 11
    aliases: [U2100_111]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_12:
    type: ordinal
    label: Benefit of alternative 12
    aliases: [U2100_121]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_13:
    type: ordinal
    label: Benefit of alternative 13
    aliases: [U2100_131]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_14:
    type: ordinal
    label: Benefit of alternative 14
    aliases: [U2100_141]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_15:
    type: ordinal
    label: Benefit of alternative 15
    aliases: [U2100_151]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_16:
    type: ordinal
    label: Benefit of alternative 16
    aliases: [U2100_161]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_17:
    type: ordinal
    label: Benefit of alternative 17
    aliases: [U2100_171]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_18:
    type: ordinal
    label: Benefit of alternative 18
    aliases: [U2100_181]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_19:
    type: ordinal
    label: Benefit of alternative 19
    aliases: [U2100_191]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Eff_20:
    type: ordinal
    label: Benefit of alternative 20
    aliases: [U2100_201]
    levels: {'0': none, '1': slight, '2': some, '3': great}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_1:
    type: ordinal
    label: Side effects of alternative 1
    aliases: [U2100_12]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_2:
    type: ordinal
    label: Side effects of alternative 2
    aliases: [U2100_22]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_3:
    type: ordinal
    label: Side effects of alternative 3
    aliases: [U2100_32]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_4:
    type: ordinal
    label: Side effects of alternative 4
    aliases: [U2100_42]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_5:
    type: ordinal
    label: Side effects of alternative 5
    aliases: [U2100_52]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_6:
    type: ordinal
    label: Side effects of alternative 6
    aliases: [U2100_62]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_7:
    type: ordinal
    label: Side effects of alternative 7
    aliases: [U2100_72]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_8:
    type: ordinal
    label: Side effects of alternative 8
    aliases: [U2100_82]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_9:
    type: ordinal
    label: Side effects of alternative 9
    aliases: [U2100_92]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_10:
    type: ordinal
    label: Side effects of alternative 10
    aliases: [U2100_102]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_11:
    type: ordinal
    label: Side effects of alternative 11
    aliases: [U2100_112]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_12:
    type: ordinal
    label: Side effects of alternative 12
    aliases: [U2100_122]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_13:
    type: ordinal
    label: Side effects of alternative 13
    aliases: [U2100_132]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_14:
    type: ordinal
    label: Side effects of alternative 14
    aliases: [U2100_142]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_15:
    type: ordinal
    label: Side effects of alternative 15
    aliases: [U2100_152]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_16:
    type: ordinal
    label: Side effects of alternative 16
    aliases: [U2100_162]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_17:
    type: ordinal
    label: Side effects of alternative 17
    aliases: [U2100_172]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_18:
    type: ordinal
    label: Side effects of alternative 18
    aliases: [U2100_182]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_19:
    type: ordinal
    label: Side effects of alternative 19
    aliases: [U2100_192]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Alt_Tx_Sfx_20:
    type: ordinal
    label: Side effects of alternative 20
    aliases: [U2100_202]
    levels: {'0': none, '1': mild, '2': severe}
    asked_if:
      Abx: ['1', '3']
  Curr_med_1:
    type: nominal
    label: Other medicine 1
    aliases: [U2150_1]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_2:
    type: nominal
    label: Other medicine 2
    aliases: [U2150_2]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_3:
    type: nominal
    label: Other medicine 3
    aliases: [U2150_3]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_4:
    type: nominal
    label: Other medicine 4
    aliases: [U2150_4]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_5:
    type: nominal
    label: Other medicine 5
    aliases: [U2150_5]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_6:
    type: nominal
    label: Other medicine 6
    aliases: [U2150_6]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_7:
    type: nominal
    label: Other medicine 7
    aliases: [U2150_7]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_8:
    type: nominal
    label: Other medicine 8
    aliases: [U2150_8]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_9:
    type: nominal
    label: Other medicine 9
    aliases: [U2150_9]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_10:
    type: nominal
    label: Other medicine 10
    aliases: [U2150_10]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_11:
    type: nominal
    label: Other medicine 11
    aliases: [U2150_11]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_12:
    type: nominal
    label: Other medicine 12
    aliases: [U2150_12]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_13:
    type: nominal
    label: Other medicine 13
    aliases: [U2150_13]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_14:
    type: nominal
    label: Other medicine 14
    aliases: [U2150_14]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_15:
    type: nominal
    label: Other medicine 15
    aliases: [U2150_15]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_16:
    type: nominal
    label: Other medicine 16
    aliases: [U2150_16]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_17:
    type: nominal
    label: Other medicine 17
    aliases: [U2150_17]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_18:
    type: nominal
    label: Other medicine 18
    aliases: [U2150_18]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_19:
    type: nominal
    label: Other medicine 19
    aliases: [U2150_19]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_20:
    type: nominal
    label: Other medicine 20
    aliases: [U2150_20]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_21:
    type: nominal
    label: Other medicine 21
    aliases: [U2150_21]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_22:
    type: nominal
    label: Other medicine 22
    aliases: [U2150_22]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_23:
    type: nominal
    label: Other medicine 23
    aliases: [U2150_23]
    levels: {'0': 'no', '1': 'yes'}
  Curr_med_24:
    type: nominal
    label: Other medicine 24
    aliases: [U2150_24]
    levels: {'0': 'no', '1': 'yes'}
  Provider_1:
    type: nominal
    label: Sees clinician of type 1
    aliases: [U3000_1]
    levels: {'0': 'no', '1': 'yes'}
  Provider_2:
    type: nominal
    label: Sees clinician of type 2
    aliases: [U3000_2]
    levels: {'0': 'no', '1': 'yes'}
  Provider_3:
    type: nominal
    label: Sees clinician of type 3
    aliases: [U3000_3]
    levels: {'0': 'no', '1': 'yes'}
  Provider_4:
    type: nominal
    label: Sees clinician of type 4
    aliases: [U3000_4]
    levels: {'0': 'no', '1': 'yes'}
  Provider_5:
    type: nominal
    label: Sees clinician of type 5
    aliases: [U3000_5]
    levels: {'0': 'no', '1': 'yes'}
  Provider_6:
    type: nominal
    label: Sees clinician of type 6
    aliases: [U3000_6]
    levels: {'0': 'no', '1': 'yes'}
  Provider_7:
    type: nominal
    label: Sees clinician of type 7
    aliases: [U3000_7]
    levels: {'0': 'no', '1': 'yes'}
  Provider_8:
    type: nominal
    label: Sees clinician of type 8
    aliases: [U3000_8]
    levels: {'0': 'no', '1': 'yes'}
  Provider_9:
    type: nominal
    label: Sees clinician of type 9
    aliases: [U3000_9]
    levels: {'0': 'no', '1': 'yes'}
  Provider_10:
    type: nominal
    label: Sees clinician of type 10
    aliases: [U3000_10]
    levels: {'0': 'no', '1': 'yes'}
  Provider_11:
    type: nominal
    label: Sees clinician of type 11
    aliases: [U3000_11]
    levels: {'0': 'no', '1': 'yes'}
  Provider_12:
    type: nominal
    label: Sees clinician of type 12
    aliases: [U3000_12]
    levels: {'0': 'no', '1': 'yes'}
  Provider_Vsts:
    type: continuous
    label: Visits to a clinician
    aliases: [U3220_1]
  Work:
    type: nominal
    label: Work
    aliases: [U3040]
    levels: {'0': none, '1': part time, '2': full time}
  Wrk_Day:
    type: continuous
    label: Days unable to concentrate at work
    aliases: [U3150_2]
    asked_if:
      Work: ['1', '2']
  Disab_Pay:
    type: nominal
    label: Disability payments
    aliases: [U3100]
    levels: {'0': none, '1': applied, '2': receiving}
  Rely_Others:
    type: nominal
    label: Relies on unpaid help
    aliases: [U3090_b1]
    levels: {'0': 'no', '1': 'yes'}
  Func_1:
    type: ordinal
    label: Difficulty with activity 1
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_2:
    type: ordinal
    label: Difficulty with activity 2
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_3:
    type: ordinal
    label: Difficulty with activity 3
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_4:
    type: ordinal
    label: Difficulty with activity 4
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_5:
    type: ordinal
    label: Difficulty with activity 5
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_6:
    type: ordinal
    label: Difficulty with activity 6
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_7:
    type: ordinal
    label: Difficulty with activity 7
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_8:
    type: ordinal
    label: Difficulty with activity 8
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_9:
    type: ordinal
    label: Difficulty with activity 9
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_10:
    type: ordinal
    label: Difficulty with activity 10
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_11:
    type: ordinal
    label: Difficulty with activity 11
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_12:
    type: ordinal
    label: Difficulty with activity 12
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
  Func_13:
    type: ordinal
    label: Difficulty with activity 13
    levels: {'0': none, '1': mild, '2': moderate, '3': severe}
