export { SimulatorPage as default } from "@/components/simulator/simulator-page";
