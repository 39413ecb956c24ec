package main

// On a laptop with two GPUs, the drivers of NVIDIA and AMD give the fast one to a program that exports these.

/*
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
