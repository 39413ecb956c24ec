package tuning

import (
	"testing"
	"time"

	"terrace.example/terrace/internal/view/display"
)

func TestDriversGetThePresetOfTheirHardware(t *testing.T) {
	for want, names := range map[display.Preset][]string{
		software: {
			"llvmpipe (LLVM 20.1.8, 256 bits)", "softpipe", "Apple Software Renderer", "Google SwiftShader",
			"ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)",
			"D3D12 (Microsoft Basic Render Driver)", "virgl (LLVMPIPE (LLVM 12.0.0, 256 bits))", "GDI Generic",
		},
		modest: {
			"Intel(R) HD Graphics 4000", "Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "Mali-G610 (Panfrost)",
			"Adreno (TM) 650", "SVGA3D; build: RELEASE;  LLVM;", "NVIDIA Tegra X1 (nvgpu)/integrated",
		},
		integrated: {
			"Mesa Intel(R) Arc(tm) Graphics (MTL)", "Intel(R) Arc(TM) 140V GPU (16GB)", "Intel(R) Iris(R) Xe Graphics",
			"Intel Iris Pro OpenGL Engine", "AMD RENOIR", "AMD Radeon(TM) Graphics",
			"AMD Radeon Vega 8 Graphics (radeonsi, raven, ACO, DRM 3.64, 7.0.5-arch1-1)",
			"AMD Radeon(TM) RX Vega 10 Graphics", "AMD Radeon 680M (radeonsi, rembrandt, ACO)", "Apple M1",
			"NVIDIA GeForce MX150/PCIe/SSE2", "GeForce 940MX/PCIe/SSE2", "NVIDIA GeForce GT 750M OpenGL Engine",
			"", "a driver of the future",
		},
		discrete: {
			"NVIDIA GeForce RTX 3070 Laptop GPU/PCIe/SSE2", "GeForce GTX 1060 6GB/PCIe/SSE2",
			"NVIDIA RTX A4000/PCIe/SSE2",
			"ANGLE (NVIDIA, NVIDIA GeForce RTX 4090 Direct3D11 vs_5_0 ps_5_0, D3D11)",
			"AMD Radeon RX 7800 XT (radeonsi, navi32, LLVM 17.0.6, DRM 3.57, 6.8.1-arch1-1)",
			"AMD Radeon (TM) RX 460 Graphics (POLARIS11, DRM 3.27.0, 5.0.0, LLVM 8.0.0)",
			"Radeon RX Vega (VEGA10, DRM 3.25.0, 4.17.10-1-zen, LLVM 6.0.1)", "AMD Radeon Pro 5500M OpenGL Engine",
			"Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", "D3D12 (Intel(R) Arc(TM) A380 Graphics)", "Apple M2 Max",
		},
	} {
		for _, name := range names {
			if got := PresetFor(name); got != want {
				t.Errorf("%q gets %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestFrameLimitStandsInForVsyncUnlessThePlayerSetsOne(t *testing.T) {
	for _, c := range []struct {
		settings      display.Settings
		refresh, want int
	}{
		{display.Settings{VSync: true}, 144, 180},
		{display.Settings{VSync: true}, 0, 75},
		{display.Settings{VSync: true}, 540, 500},
		{display.Settings{}, 60, 500},
		{display.Settings{VSync: true, FrameLimit: 30}, 144, 30},
	} {
		if got := LeastFrame(c.settings, c.refresh); got != time.Second/time.Duration(c.want) {
			t.Errorf("%+v at %d Hz has frames of %v, want %d a second", c.settings, c.refresh, got, c.want)
		}
	}
}
