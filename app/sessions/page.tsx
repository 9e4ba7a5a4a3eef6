export { SessionsPage as default } from "@/components/sessions/sessions-page";
