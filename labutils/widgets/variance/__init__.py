"""`variance_example`: the same model fitted to many samples, and its error split into three parts."""
