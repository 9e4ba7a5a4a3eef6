export { SavingsPage as default } from "@/components/savings/savings-page";
