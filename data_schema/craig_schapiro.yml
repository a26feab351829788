# Values are as the modeldata package gives them: the assays and age are already transformed.
format: 1
title: Spinal fluid markers of cognitive impairment
outcome:
  column: Class
  label: Cognitive impairment
  classes: {not impaired: [Control], impaired: [Impaired]}

# The study gives no prices. These are this book's assumptions, in US dollars. A puncture with the three standard
# assays comes to 304, the input of a 2012 cost model (Int J Alzheimers Dis, article 548157); the rest are guesses.
groups:
  demographics: {label: Age and sex, costs: {assumed_US_dollars: 5}}
  genotype: {label: APOE genotype, costs: {assumed_US_dollars: 100}, needs: [blood_draw]}
  amyloid: {label: Amyloid beta 42, costs: {assumed_US_dollars: 50}, needs: [lumbar_puncture]}
  tau: {label: Total tau, costs: {assumed_US_dollars: 50}, needs: [lumbar_puncture]}
  p_tau: {label: Phosphorylated tau, costs: {assumed_US_dollars: 50}, needs: [lumbar_puncture]}
  panel: {label: Protein panel, costs: {assumed_US_dollars: 600}, needs: [lumbar_puncture]}
shared_costs:
  blood_draw: {assumed_US_dollars: 10}
  lumbar_puncture: {assumed_US_dollars: 154}

variables:
  age: {type: continuous, label: Age (transformed), group: demographics}
  male: {type: nominal, label: Sex, group: demographics, levels: {0: female, 1: male}}
  Genotype: {type: nominal, label: APOE genotype, group: genotype, levels: [E3E3, E2E2, E2E3, E2E4, E3E4, E4E4]}
  Ab_42: {type: continuous, label: Amyloid beta 42, group: amyloid}
  tau: {type: continuous, label: Total tau, group: tau}
  p_tau: {type: continuous, label: Phosphorylated tau, group: p_tau}
  ACE_CD143_Angiotensin_Converti: {type: continuous, label: ACE CD143 Angiotensin Converti, group: panel}
  ACTH_Adrenocorticotropic_Hormon: {type: continuous, label: ACTH Adrenocorticotropic Hormon, group: panel}
  AXL: {type: continuous, group: panel}
  Adiponectin: {type: continuous, group: panel}
  Alpha_1_Antichymotrypsin: {type: continuous, label: Alpha 1 Antichymotrypsin, group: panel}
  Alpha_1_Antitrypsin: {type: continuous, label: Alpha 1 Antitrypsin, group: panel}
  Alpha_1_Microglobulin: {type: continuous, label: Alpha 1 Microglobulin, group: panel}
  Alpha_2_Macroglobulin: {type: continuous, label: Alpha 2 Macroglobulin, group: panel}
  Angiopoietin_2_ANG_2: {type: continuous, label: Angiopoietin 2 ANG 2, group: panel}
  Angiotensinogen: {type: continuous, group: panel}
  Apolipoprotein_A_IV: {type: continuous, label: Apolipoprotein A IV, group: panel}
  Apolipoprotein_A1: {type: continuous, label: Apolipoprotein A1, group: panel}
  Apolipoprotein_A2: {type: continuous, label: Apolipoprotein A2, group: panel}
  Apolipoprotein_B: {type: continuous, label: Apolipoprotein B, group: panel}
  Apolipoprotein_CI: {type: continuous, label: Apolipoprotein CI, group: panel}
  Apolipoprotein_CIII: {type: continuous, label: Apolipoprotein CIII, group: panel}
  Apolipoprotein_D: {type: continuous, label: Apolipoprotein D, group: panel}
  Apolipoprotein_E: {type: continuous, label: Apolipoprotein E, group: panel}
  Apolipoprotein_H: {type: continuous, label: Apolipoprotein H, group: panel}
  B_Lymphocyte_Chemoattractant_BL: {type: continuous, label: B Lymphocyte Chemoattractant BL, group: panel}
  BMP_6: {type: continuous, label: BMP 6, group: panel}
  Beta_2_Microglobulin: {type: continuous, label: Beta 2 Microglobulin, group: panel}
  Betacellulin: {type: continuous, group: panel}
  C_Reactive_Protein: {type: continuous, label: C Reactive Protein, group: panel}
  CD40: {type: continuous, group: panel}
  CD5L: {type: continuous, group: panel}
  Calbindin: {type: continuous, group: panel}
  Calcitonin: {type: continuous, group: panel}
  CgA: {type: continuous, group: panel}
  Clusterin_Apo_J: {type: continuous, label: Clusterin Apo J, group: panel}
  Complement_3: {type: continuous, label: Complement 3, group: panel}
  Complement_Factor_H: {type: continuous, label: Complement Factor H, group: panel}
  Connective_Tissue_Growth_Factor: {type: continuous, label: Connective Tissue Growth Factor, group: panel}
  Cortisol: {type: continuous, group: panel}
  Creatine_Kinase_MB: {type: continuous, label: Creatine Kinase MB, group: panel}
  Cystatin_C: {type: continuous, label: Cystatin C, group: panel}
  EGF_R: {type: continuous, label: EGF R, group: panel}
  EN_RAGE: {type: continuous, label: EN RAGE, group: panel}
  ENA_78: {type: continuous, label: ENA 78, group: panel}
  Eotaxin_3: {type: continuous, label: Eotaxin 3, group: panel}
  FAS: {type: continuous, group: panel}
  FSH_Follicle_Stimulation_Hormon: {type: continuous, label: FSH Follicle Stimulation Hormon, group: panel}
  Fas_Ligand: {type: continuous, label: Fas Ligand, group: panel}
  Fatty_Acid_Binding_Protein: {type: continuous, label: Fatty Acid Binding Protein, group: panel}
  Ferritin: {type: continuous, group: panel}
  Fetuin_A: {type: continuous, label: Fetuin A, group: panel}
  Fibrinogen: {type: continuous, group: panel}
  GRO_alpha: {type: continuous, label: GRO alpha, group: panel}
  Gamma_Interferon_induced_Monokin: {type: continuous, label: Gamma Interferon induced Monokin, group: panel}
  Glutathione_S_Transferase_alpha: {type: continuous, label: Glutathione S Transferase alpha, group: panel}
  HB_EGF: {type: continuous, label: HB EGF, group: panel}
  HCC_4: {type: continuous, label: HCC 4, group: panel}
  Hepatocyte_Growth_Factor_HGF: {type: continuous, label: Hepatocyte Growth Factor HGF, group: panel}
  I_309: {type: continuous, label: I 309, group: panel}
  ICAM_1: {type: continuous, label: ICAM 1, group: panel}
  IGF_BP_2: {type: continuous, label: IGF BP 2, group: panel}
  IL_11: {type: continuous, label: IL 11, group: panel}
  IL_13: {type: continuous, label: IL 13, group: panel}
  IL_16: {type: continuous, label: IL 16, group: panel}
  IL_17E: {type: continuous, label: IL 17E, group: panel}
  IL_1alpha: {type: continuous, label: IL 1alpha, group: panel}
  IL_3: {type: continuous, label: IL 3, group: panel}
  IL_4: {type: continuous, label: IL 4, group: panel}
  IL_5: {type: continuous, label: IL 5, group: panel}
  IL_6: {type: continuous, label: IL 6, group: panel}
  IL_6_Receptor: {type: continuous, label: IL 6 Receptor, group: panel}
  IL_7: {type: continuous, label: IL 7, group: panel}
  IL_8: {type: continuous, label: IL 8, group: panel}
  IP_10_Inducible_Protein_10: {type: continuous, label: IP 10 Inducible Protein 10, group: panel}
  IgA: {type: continuous, group: panel}
  Insulin: {type: continuous, group: panel}
  Kidney_Injury_Molecule_1_KIM_1: {type: continuous, label: Kidney Injury Molecule 1 KIM 1, group: panel}
  LOX_1: {type: continuous, label: LOX 1, group: panel}
  Leptin: {type: continuous, group: panel}
  Lipoprotein_a: {type: continuous, label: Lipoprotein a, group: panel}
  MCP_1: {type: continuous, label: MCP 1, group: panel}
  MCP_2: {type: continuous, label: MCP 2, group: panel}
  MIF: {type: continuous, group: panel}
  MIP_1alpha: {type: continuous, label: MIP 1alpha, group: panel}
  MIP_1beta: {type: continuous, label: MIP 1beta, group: panel}
  MMP_2: {type: continuous, label: MMP 2, group: panel}
  MMP_3: {type: continuous, label: MMP 3, group: panel}
  MMP10: {type: continuous, group: panel}
  MMP7: {type: continuous, group: panel}
  Myoglobin: {type: continuous, group: panel}
  NT_proBNP: {type: continuous, label: NT proBNP, group: panel}
  NrCAM: {type: continuous, group: panel}
  Osteopontin: {type: continuous, group: panel}
  PAI_1: {type: continuous, label: PAI 1, group: panel}
  PAPP_A: {type: continuous, label: PAPP A, group: panel}
  PLGF: {type: continuous, group: panel}
  PYY: {type: continuous, group: panel}
  Pancreatic_polypeptide: {type: continuous, label: Pancreatic polypeptide, group: panel}
  Prolactin: {type: continuous, group: panel}
  Prostatic_Acid_Phosphatase: {type: continuous, label: Prostatic Acid Phosphatase, group: panel}
  Protein_S: {type: continuous, label: Protein S, group: panel}
  Pulmonary_and_Activation_Regulat: {type: continuous, label: Pulmonary and Activation Regulat, group: panel}
  RANTES: {type: continuous, group: panel}
  Resistin: {type: continuous, group: panel}
  S100b: {type: continuous, group: panel}
  SGOT: {type: continuous, group: panel}
  SHBG: {type: continuous, group: panel}
  SOD: {type: continuous, group: panel}
  Serum_Amyloid_P: {type: continuous, label: Serum Amyloid P, group: panel}
  Sortilin: {type: continuous, group: panel}
  Stem_Cell_Factor: {type: continuous, label: Stem Cell Factor, group: panel}
  TGF_alpha: {type: continuous, label: TGF alpha, group: panel}
  TIMP_1: {type: continuous, label: TIMP 1, group: panel}
  TNF_RII: {type: continuous, label: TNF RII, group: panel}
  TRAIL_R3: {type: continuous, label: TRAIL R3, group: panel}
  TTR_prealbumin: {type: continuous, label: TTR prealbumin, group: panel}
  Tamm_Horsfall_Protein_THP: {type: continuous, label: Tamm Horsfall Protein THP, group: panel}
  Thrombomodulin: {type: continuous, group: panel}
  Thrombopoietin: {type: continuous, group: panel}
  Thymus_Expressed_Chemokine_TECK: {type: continuous, label: Thymus Expressed Chemokine TECK, group: panel}
  Thyroid_Stimulating_Hormone: {type: continuous, label: Thyroid Stimulating Hormone, group: panel}
  Thyroxine_Binding_Globulin: {type: continuous, label: Thyroxine Binding Globulin, group: panel}
  Tissue_Factor: {type: continuous, label: Tissue Factor, group: panel}
  Transferrin: {type: continuous, group: panel}
  Trefoil_Factor_3_TFF3: {type: continuous, label: Trefoil Factor 3 TFF3, group: panel}
  VCAM_1: {type: continuous, label: VCAM 1, group: panel}
  VEGF: {type: continuous, group: panel}
  Vitronectin: {type: continuous, group: panel}
  von_Willebrand_Factor: {type: continuous, label: von Willebrand Factor, group: panel}
