# The simulator writes CDC's 2011 columns and codes.
format: 1
extends: brfss
title: A simulated survey in the form of the 2011 BRFSS
