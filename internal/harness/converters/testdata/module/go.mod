module example.com/gen

go 1.26

require example.com/sdk v1.0.0

replace example.com/sdk => ./sdk
