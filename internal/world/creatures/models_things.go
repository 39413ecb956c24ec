package creatures

var boatModel, arrowModel, shardModel = pigModel, dropModel, dropModel
