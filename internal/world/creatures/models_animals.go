package creatures

var cowModel, henModel, fishModel, birdModel = pigModel, mobModel, mobModel, mobModel
