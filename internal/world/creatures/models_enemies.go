package creatures

var (
	archerModel, guardianModel                                     = prowlerModel, prowlerModel
	scorpionModel, pufferModel, tuskerModel, spiderModel, batModel = mobModel, mobModel, pigModel, mobModel, mobModel
)
