-- A mod for Luanti that places build.mts from the world's folder, writes what became of it to report.json
-- with the names of all nodes, and stops the server.
minetest.after(0, function()
	local path = minetest.get_worldpath() .. "/build.mts"
	local file = minetest.read_schematic(path, {})
	local size = file.size
	local low, high = vector.new(0, 0, 0), vector.subtract(size, 1)
	local map = minetest.get_voxel_manip(low, high)
	minetest.place_schematic_on_vmanip(map, low, path, "0", nil, true)

	local report = {placed = 0, kinds = 0, wrong = {}, nodes = {}}
	for name in pairs(minetest.registered_nodes) do
		table.insert(report.nodes, name)
	end
	local seen = {}
	for i, node in ipairs(file.data) do
		local at = vector.new((i - 1) % size.x, math.floor((i - 1) / size.x) % size.y,
			math.floor((i - 1) / size.x / size.y))
		local placed = map:get_node_at(at).name
		if placed ~= "air" and placed ~= "ignore" then
			report.placed = report.placed + 1
		end
		if not seen[node.name] then
			seen[node.name] = true
			report.kinds = report.kinds + 1
			-- A name that the game lacks is placed as air, and an alias as another node.
			if placed ~= node.name or not minetest.registered_nodes[node.name] then
				table.insert(report.wrong, node.name)
			end
		end
	end
	minetest.safe_file_write(minetest.get_worldpath() .. "/report.json", minetest.write_json(report))
	minetest.request_shutdown()
end)
